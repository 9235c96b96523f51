#include "command/command.hpp"
#include "core/dtw/analysis.hpp"
#include "files/dtw.hpp"

namespace quadrat {
namespace {

class DtwSearch final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SERIES", series_, "A file from ingest or generate");
    options.input("--query", "SERIES", query_, "Another, with the pattern to search for",
                  Options::Need::required);
    options.add(parameters_.fields(), kCompute);
    options.add(shard_);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {dtw::kShardKind}; }

  void execute(Invocation& invocation) override {
    const dtw::Problem problem({invocation.open_series(series_), invocation.open_series(query_)},
                               parameters_);
    invocation.finish(dtw::shard_document(
        dtw::compute(problem, shard_, invocation.context(device_)), problem, shard_));
  }

 private:
  std::string series_;
  std::string query_;
  dtw::Parameters parameters_;
  Shard shard_;
  DeviceOptions device_;
};

constexpr About kAbout{
    "dtw-search", "Search a shard of a series for a query under dynamic time warping",
    "quadrat dtw-search series.h5 --query beat.h5 --band 0.05 --top 5 --shard 0/4 -o part-0.h5",
    Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::DtwSearch>(quadrat::kAbout, argc, argv);
}
