#include "command/command.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/lines.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class BuildSubmatrix final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("VECTORS", file_, "A file from embed");
    options.add(parameters_.fields(), kBuildMatrix);
    options.add(shard_);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {rqa::kSubmatrixKind}; }

  void execute(Invocation& invocation) override {
    Context& context = invocation.context(device_);
    const rqa::Problem problem(rqa::to_trajectories(invocation.read(file_), file_), parameters_,
                               context);
    rqa::BitMatrix bits =
        context.on_device(rqa::estimate(problem.matrix).seconds / static_cast<double>(shard_.count),
                          [&] { return rqa::build_submatrix(problem, shard_, context); });
    invocation.finish(rqa::submatrix_document({problem.matrix, shard_, std::move(bits)}));
  }

 private:
  std::string file_;
  rqa::Parameters parameters_;
  Shard shard_;
  DeviceOptions device_;
};

constexpr About kAbout{"build-submatrix", "Store a shard of the recurrence matrix, one bit a cell",
                       "quadrat build-submatrix vectors.h5 --radius 1.2 --shard 0/2 -o matrix-0.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BuildSubmatrix>(quadrat::kAbout, argc, argv);
}
