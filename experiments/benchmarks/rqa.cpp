// Times the two kernels of each tuned path on one tile, and the whole analysis around them.
// Rates are in cells per second of wall-clock time: for a kernel the cells of the tile, for the
// analysis all N² cells, of which symmetry spares half. On a shared machine, trust the fastest of
// several --benchmark_repetitions.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <functional>

#include "on_devices.hpp"
#include "rqa/analysis.hpp"
#include "rqa/cpu/engine.hpp"
#include "rqa/opencl/engine.hpp"
#include "series/generators.hpp"

namespace quadrat::rqa {
namespace {

struct Workload {
  const char* name;
  Generator generator;
  Delays delays;
  double radius;
};

constexpr std::array kWorkloads{Workload{"rossler", Generator::rossler, {3, 6}, 1.2},
                                Workload{"noise", Generator::uniform, {3, 1}, 0.5},
                                Workload{"weather", Generator::weather, {5, 3}, 5.2}};

struct Problem {
  Problem(const Workload& workload, Precision precision, const DeviceInfo& device)
      : vectors{{generate({.generator = workload.generator,
                           .length = device.type == "gpu" ? 1 << 20 : 1 << 15}),
                 workload.delays}},
        matrix(matrix_parameters(vectors, {.radius = workload.radius, .precision = precision})),
        criteria(make_criteria(vectors, matrix)),
        execution{choose_device({.device = device.name, .threads = 1}, 0)} {}

  [[nodiscard]] Engines engines() const {
    Phases phases;
    const Tile region = region_of({}, matrix.shape());
    return execution.device.kind == Device::Kind::cpu
               ? cpu::make_engines({&criteria, region}, execution)
               : opencl::make_engines({&criteria, region}, execution, phases);
  }

  Trajectories vectors;
  MatrixParameters matrix;
  Criteria criteria;
  Execution execution;
};

void repeat(benchmark::State& state, Index cells, const std::function<void()>& work) {
  work();  // builds the kernels
  for ([[maybe_unused]] auto iteration : state) work();
  state.counters["cells"] = {static_cast<double>(cells),
                             benchmark::Counter::kIsIterationInvariantRate};
}

Tile off_diagonal_tile(Index edge) {
  return {{0, edge}, {edge, 2 * edge}};
}

void time_compare(benchmark::State& state, const Problem& problem) {
  const Engines engines = problem.engines();
  TileEngine& engine = *engines.workers[0];
  const Tile tile = off_diagonal_tile(engines.edge);
  repeat(state, tile.cells(), [&] {
    engine.compare(tile);
    engine.wait();
  });
}

void time_runs(benchmark::State& state, const Problem& problem) {
  const Engines engines = problem.engines();
  TileEngine& engine = *engines.workers[0];
  const Tile tile = off_diagonal_tile(engines.edge);
  engine.compare(tile);
  TileBorder border;
  repeat(state, tile.cells(), [&] { engine.find_runs(0, 1, border); });
}

void time_analysis(benchmark::State& state, const Problem& problem) {
  repeat(state, problem.matrix.vectors * problem.matrix.vectors, [&] {
    Phases phases;
    benchmark::DoNotOptimize(
        detect_lines(problem.vectors, problem.matrix, {}, {.image = 0}, problem.execution, phases)
            .close({}));
  });
}

/// Of the series with a copy of itself, so that the cells are the same and none is a mirror image.
void time_cross(benchmark::State& state, const Problem& problem) {
  const Trajectories vectors =
      paired(problem.vectors.first, Pairing::cross, problem.vectors.first, "");
  const MatrixParameters matrix = matrix_parameters(
      vectors, {.radius = problem.matrix.radius, .precision = problem.matrix.precision});
  repeat(state, matrix.vectors * matrix.vectors, [&] {
    Phases phases;
    benchmark::DoNotOptimize(
        detect_lines(vectors, matrix, {}, {.theiler = 0, .image = 0}, problem.execution, phases)
            .close({}));
  });
}

void register_on(const DeviceInfo& device) {
  constexpr std::array kStages{std::pair{"compare", &time_compare}, std::pair{"runs", &time_runs},
                               std::pair{"analysis", &time_analysis},
                               std::pair{"cross", &time_cross}};
  for (const Workload& workload : kWorkloads) {
    for (const auto& precision : kPrecisions) {
      for (const auto& stage : kStages) {
        const std::string name = fmt::format("{}/{}/float{}/{}", stage.first, workload.name,
                                             precision.first, device.name);
        const auto run = [=](benchmark::State& state) {
          stage.second(state, Problem(workload, precision.second, device));
        };
        benchmark::RegisterBenchmark(name.c_str(), run)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
      }
    }
  }
}

}  // namespace
}  // namespace quadrat::rqa

int main(int argc, char** argv) {
  return quadrat::run_benchmarks(argc, argv, quadrat::rqa::register_on);
}
