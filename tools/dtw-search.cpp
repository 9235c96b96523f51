#include "command/command.hpp"
#include "dtw/files.hpp"

namespace quadrat {
namespace {

class DtwSearch final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SERIES", series_, "A file from ingest or generate");
    options.input("--query", "SERIES", query_, "Another, with the pattern to search for",
                  Options::Need::required);
    declare(options, parameters_);
    declare(options, shard_);
    declare(options, device_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {dtw::kShardKind}; }

  void execute(Run& run) override {
    const SeriesSource series = run.open_series(series_);
    const SeriesSource query = run.open_series(query_);
    const dtw::Problem problem(series, query, parameters_);
    dtw::Findings findings =
        run.on_device(device_, dtw::one_core_seconds(problem, shard_.count), execution_,
                      [&] { return dtw::search(problem, shard_, execution_, run.phases()); });
    run.add_facts(findings.effort);
    run.finish(
        dtw::shard_document({problem, std::move(findings)}, shard_, series.digest, query.digest));
  }

 private:
  std::string series_;
  std::string query_;
  dtw::Parameters parameters_;
  Shard shard_;
  DeviceOptions device_;
  dtw::Execution execution_;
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
