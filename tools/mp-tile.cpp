#include "command/command.hpp"
#include "mp/analysis.hpp"
#include "mp/files.hpp"
#include "mp/stored_problem.hpp"

namespace quadrat {
namespace {

class MpTile final : public Command {
 public:
  void declare_options(Options& options) override {
    declare(options, problem_);
    declare(options, shard_);
    declare(options, device_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {mp::kShardKind}; }

  void execute(Run& run) override {
    const mp::Problem problem =
        problem_.open_with([&](const std::string& path) { return run.open_series(path); });
    const auto pieces =
        run.on_device(device_, mp::one_core_seconds(problem, shard_.count), execution_,
                      [&] { return mp::compute(problem, shard_, execution_, run.phases()); });
    run.phases().enter("write");
    run.finish(mp::shard_document(problem, shard_, pieces));
  }

 private:
  mp::StoredProblem problem_;
  Shard shard_;
  DeviceOptions device_;
  mp::Execution execution_;
};

constexpr About kAbout{"mp-tile", "Find the neighbours in a shard of the distance matrix",
                       "quadrat mp-tile series.h5 --window 100 --shard 0/4 -o part-0.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::MpTile>(quadrat::kAbout, argc, argv);
}
