#include "command/command.hpp"
#include "rqa/analysis.hpp"
#include "rqa/comparison.hpp"
#include "rqa/stages.hpp"

namespace quadrat {
namespace {

class BuildSubmatrix final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("VECTORS", file_, "A file from embed");
    declare_radii(options, common_.neighbourhood);
    common_.declare_options(options);
    declare(options, shard_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {rqa::kSubmatrixKind}; }

  void execute(Run& run) override {
    const rqa::Trajectories vectors =
        common_.oriented(rqa::to_trajectories(run.read(file_), file_));
    const rqa::MatrixParameters matrix =
        rqa::matrix_parameters(vectors, common_.chosen_neighbourhood());
    rqa::note_rounding(vectors, matrix);
    rqa::BitMatrix bits = run.on_device(
        common_.device, rqa::one_core_seconds(matrix, shard_), execution_,
        [&] { return rqa::build_submatrix(vectors, matrix, shard_, execution_, run.phases()); });
    run.finish(rqa::submatrix_document({matrix, shard_, std::move(bits)}));
  }

 private:
  std::string file_;
  rqa::CommonOptions common_;
  Shard shard_;
  rqa::Execution execution_;
};

constexpr About kAbout{"build-submatrix", "Store a shard of the recurrence matrix, one bit a cell",
                       "quadrat build-submatrix vectors.h5 --radius 1.2 --shard 0/2 -o matrix-0.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BuildSubmatrix>(quadrat::kAbout, argc, argv);
}
