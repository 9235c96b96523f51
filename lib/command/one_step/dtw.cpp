#include "files/dtw.hpp"
#include "command/one_step/tools.hpp"
#include "core/dtw/analysis.hpp"

namespace quadrat {
namespace {

class Dtw final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.input("--query", "FILE", query_, "The pattern to search for", Options::Need::required);
    options.add(parameters_.fields());
    options.add(query_table_, kSelectionFlags);
    options.add(table_, kSeriesFlags);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return dtw::kResultFormat; }

  void execute(Invocation& invocation) override {
    const dtw::Data data{only_column(invocation.open_table(file_, table_)),
                         invocation.open_table(query_, table_.with_selection_of(query_table_))};
    Document result =
        dtw::result_document(dtw::analyse(data, parameters_, invocation.context(device_)));
    // There may be no series file for the plot to find.
    constexpr Index kMaxStoredSamples = Index{1} << 22;
    if (invocation.writes_hdf5() && data.series.rows <= kMaxStoredSamples)
      result.arrays["samples"] = as_vector(data.series.read({0, data.series.rows}));
    invocation.finish(std::move(result), dtw::present);
  }

 private:
  std::string file_;
  std::string query_;
  TableOptions table_;
  TableOptions query_table_{.prefix = "query-"};
  dtw::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

Tool dtw_tool() {
  return tool_of<Dtw>({"dtw", "Search a series for a query under dynamic time warping, in one step",
                       "quadrat dtw ecg.txt --query beat.txt --band 0.05 --top 5",
                       Output::optional_hdf5_or_csv});
}

}  // namespace quadrat
