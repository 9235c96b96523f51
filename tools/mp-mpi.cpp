#include <cmath>
#include <numeric>
#include <optional>

#include "command/command.hpp"
#include "command/mp.hpp"
#include "core/base/host.hpp"
#include "core/mp/analysis.hpp"
#include "files/mp.hpp"
#include "mpi/schemes.hpp"
#include "mpi/world.hpp"

namespace quadrat {
namespace {

class MpMpi final : public Command {
 public:
  void declare_options(Options& options) override {
    input_.declare_options(options);
    options.add(parameters_.fields());
    options.add({{"scheme", scheme_, mp::distributed::kSchemes, "How the ranks share the matrix"},
                 {"parallel-output", parallel_output_,
                  "Time the writing of the profile by all ranks through MPI-IO, beside the output"},
                 {"ranks", ranks_, "Refuse to run as any other number of ranks", {.min = 1}}});
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::kResultFormat; }

  void execute(Invocation& invocation) override {
    // A launcher from another MPI starts processes that each take themselves for the whole job.
    if (ranks_ && *ranks_ != mpi::ranks()) {
      throw InputError(
          "{} ranks were asked for, and this MPI job has {}; use the launcher of the MPI that "
          "Quadrat was built with",
          *ranks_, mpi::ranks());
    }
    if (parallel_output_ && invocation.output().empty())
      throw InputError("--parallel-output writes beside the output; give one with -o");
    // The ranks already fill the cores, and would all take the same GPU.
    device_.threads = device_.threads.value_or(1);
    Context& context = invocation.context(device_);
    const mp::Problem problem(input_.open(invocation), parameters_, context);
    if (problem.depth().size() > 1) {
      throw InputError(
          "the ranks exchange one neighbour for each window; for several neighbours, columns or "
          "windows, use the shards of mp-tile");
    }
    context.choose_device(0);
    MPI_Barrier(MPI_COMM_WORLD);  // so that no phase below holds the wait for a late starter
    mp::PartialResult whole = mp::distributed::compute(
        problem, scheme_, parallel_output_ ? std::optional(invocation.output()) : std::nullopt,
        context);
    average_over_ranks(context);
    if (mpi::rank() != 0) return;
    context.phases.enter("write");
    whole.take_series_of(problem);
    invocation.finish(mp::result_document(mp::finish(std::move(whole), parameters_, context)),
                      mp::present);
  }

 private:
  static double mean_over_ranks(double value) {
    const std::vector<double> values = mpi::gather(value);
    return std::reduce(values.begin(), values.end()) / mpi::ranks();
  }

  /// The phases of rank 0 alone would hide how unevenly the others fared.
  static void average_over_ranks(Context& context) {
    std::map<std::string, double> seconds = context.phases.seconds();
    for (const char* phase : {"read", "setup", "compute", "wait", "communicate"}) {
      context.phases.replace(phase, mean_over_ranks(seconds[phase]));
    }
    for (const char* phase : {"file_open", "file_write"}) {
      if (seconds.contains(phase)) context.phases.replace(phase, mean_over_ranks(seconds[phase]));
    }
    context.statistics.update(
        {{"ranks", mpi::ranks()},
         {"mean_rank_memory_bytes",
          std::llround(mean_over_ranks(static_cast<double>(peak_memory_bytes())))}});
  }

  mp::InputFiles input_;
  mp::Parameters parameters_;
  mp::distributed::Scheme scheme_ = mp::distributed::Scheme::tiles;
  bool parallel_output_ = false;
  std::optional<Index> ranks_;
  DeviceOptions device_;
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
