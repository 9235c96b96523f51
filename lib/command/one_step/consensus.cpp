#include "files/consensus.hpp"
#include "command/one_step/tools.hpp"

namespace quadrat {
namespace {

class Consensus final : public Command {
 public:
  void declare_options(Options& options) override {
    options.arguments("FILE", files_,
                      "The series; if there is one file, each of its columns is one");
    options.add(parameters_.fields());
    options.add(table_, kChannelFlags);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::consensus::kResultFormat; }

  void execute(Invocation& invocation) override {
    table_.all_columns |= files_.size() == 1 && table_.columns.empty();
    std::vector<TableView> series;
    series.reserve(files_.size());
    for (const std::string& file : files_) series.push_back(invocation.read_table(file, table_));
    std::vector<std::string> names =
        files_.size() == 1 ? series[0].names : invocation.short_names(files_);
    if (files_.size() == 1) series = mp::consensus::columns_as_series(series[0]);
    invocation.finish(mp::consensus::result_document(
                          mp::consensus::analyse(series, parameters_, invocation.context(device_)),
                          series, std::move(names)),
                      mp::consensus::present);
  }

 private:
  std::vector<std::string> files_;
  TableOptions table_;
  mp::consensus::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

Tool consensus_tool() {
  return tool_of<Consensus>({"consensus",
                             "Find the motif that several series share, and MPdist between them",
                             "quadrat consensus monday.csv tuesday.csv friday.csv --window 100",
                             Output::optional_hdf5_or_csv});
}

}  // namespace quadrat
