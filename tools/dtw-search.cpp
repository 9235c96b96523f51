#include "command/command.hpp"
#include "core/dtw/analysis.hpp"
#include "files/dtw.hpp"

namespace quadrat {
namespace {

class DtwSearch final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SERIES", series_, "A file from ingest or generate");
    options.repeated_input("--query", "SERIES", queries_,
                           "A series file with the pattern to search for; repeat it for several");
    options.add(parameters_.fields(), kCompute);
    options.add(shard_);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {dtw::kShardKind}; }

  void execute(Invocation& invocation) override {
    dtw::Data data{invocation.open_series(series_), invocation.open_series(queries_[0])};
    for (const std::string& further : std::span(queries_).subspan(1))
      data.further_queries.push_back(invocation.open_series(further));
    const dtw::Problem problem(data, parameters_);
    invocation.finish(dtw::shard_document(
        dtw::compute(problem, shard_, invocation.context(device_)), problem, shard_));
  }

 private:
  std::string series_;
  std::vector<std::string> queries_;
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
