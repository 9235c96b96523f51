#include "files/dtw.hpp"
#include "command/one_step/tools.hpp"
#include "core/dtw/analysis.hpp"
#include "files/series.hpp"

namespace quadrat {
namespace {

class Dtw final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.repeated_input(
        "--query", "FILE", queries_,
        "The pattern to search for; repeat it, or use * in its name, for several");
    options.add(parameters_.fields());
    options.add(query_table_, kSelectionFlags);
    options.add(table_, kChannelFlags);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return dtw::kResultFormat; }

  void execute(Invocation& invocation) override {
    dtw::Data data{invocation.open_table(file_, table_)};
    // A table of queries is read as if it had several channels, and so with all its columns.
    const TableOptions query_options =
        table_.with_selection_of(query_table_, parameters_.query_per_row ? 2 : data.series.columns);
    data.query = invocation.open_table(queries_[0], query_options);
    for (const std::string& further : std::span(queries_).subspan(1))
      data.further_queries.push_back(invocation.open_table(further, query_options));
    Document result =
        dtw::result_document(dtw::analyse(data, parameters_, invocation.context(device_)));
    if (queries_.size() > 1 && !parameters_.query_per_row && !parameters_.split_query)
      result.arrays["query_names"] = as_vector(invocation.short_names(queries_));
    if (data.series.columns > 1) result.arrays["names"] = as_vector(data.series.names);
    // There may be no series file for the plot to find.
    constexpr Index kMaxStoredSamples = Index{1} << 22;
    if (invocation.writes_hdf5() && data.series.rows * data.series.columns <= kMaxStoredSamples)
      result.arrays["samples"] = as_samples(data.series);
    invocation.finish(std::move(result), dtw::present);
  }

 private:
  std::string file_;
  std::vector<std::string> queries_;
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
