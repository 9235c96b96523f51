#include <cmath>
#include <numeric>

#include "base/host.hpp"
#include "command/command.hpp"
#include "mp/analysis.hpp"
#include "mp/distributed/schemes.hpp"
#include "mp/files.hpp"
#include "mp/stored_problem.hpp"
#include "mpi/world.hpp"

namespace quadrat {
namespace {

class MpMpi final : public Command {
 public:
  void declare_options(Options& options) override {
    declare(options, problem_);
    options.choice("--scheme", scheme_, mp::distributed::kSchemes,
                   "How the ranks share the matrix");
    mp::declare_top(options, top_);
    declare(options, device_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::kResultFormat; }

  void execute(Run& run) override {
    const mp::Problem problem =
        problem_.open_with([&](const std::string& path) { return run.open_series(path); });
    // The ranks already fill the cores, and would all take the same GPU.
    device_.threads = device_.threads.value_or(1);
    execution_.device = run.choose_device(device_, 0);
    MPI_Barrier(MPI_COMM_WORLD);  // so that no phase below holds the wait for a late starter

    mp::PartialProfile found = mp::distributed::compute(problem, scheme_, execution_, run.phases());
    average_over_ranks(run);
    if (mpi::rank() != 0) return;
    run.phases().enter("write");
    run.finish(mp::result_document({problem, std::move(found)}, top_), mp::present);
  }

 private:
  static double mean_over_ranks(double value) {
    const std::vector<double> values = mpi::gather(value);
    return std::reduce(values.begin(), values.end()) / mpi::ranks();
  }

  /// The phases of rank 0 alone would hide how unevenly the others fared.
  static void average_over_ranks(Run& run) {
    std::map<std::string, double> seconds = run.phases().seconds();
    for (const char* phase : {"read", "setup", "compute", "wait", "communicate"}) {
      run.phases().replace(phase, mean_over_ranks(seconds[phase]));
    }
    run.add_facts({{"ranks", mpi::ranks()},
                   {"mean_rank_memory_bytes",
                    std::llround(mean_over_ranks(static_cast<double>(peak_memory_bytes())))}});
  }

  mp::StoredProblem problem_;
  mp::distributed::Scheme scheme_ = mp::distributed::Scheme::tiles;
  std::optional<Index> top_;
  DeviceOptions device_;
  mp::Execution execution_;
};

constexpr About kAbout{"mp-mpi", "The matrix profile of a series, on the ranks of an MPI job",
                       "mpirun -n 16 quadrat mp-mpi series.h5 --window 100 -o profile.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  const quadrat::mpi::World world;
  return quadrat::run_command<quadrat::MpMpi>(quadrat::kAbout, argc, argv, world);
}
