// Times the two kernels of each tuned path on one tile, and the whole analysis around them.
// Rates are in cells per second of wall-clock time: for a kernel the cells of the tile, for the
// analysis all N² cells, of which symmetry spares half. On a shared machine, trust the fastest of
// several --benchmark_repetitions.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <functional>

#include "core/rqa/engine.hpp"
#include "core/rqa/lines.hpp"
#include "core/series/generators.hpp"
#include "on_devices.hpp"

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

struct Case {
  Case(const Workload& workload, Precision precision, const DeviceInfo& info)
      : problem(
            {{generate({.generator = workload.generator,
                        .length = info.type == "gpu" ? 1 << 20 : 1 << 15}),
              workload.delays}},
            {.radius = workload.radius, .precision = precision, .ties = Ties::exact, .image = 0}),
        criteria(make_criteria(problem.vectors, problem.matrix)),
        context(Context::on(choose_device({.device = info.name, .threads = 1}, 0))) {}

  [[nodiscard]] Engines engines() {
    const EngineNeeds needs{&criteria, region_of({}, problem.matrix.shape())};
    return context.device.kind == Device::Kind::cpu ? cpu::make_engines(needs, {}, context.device)
                                                    : opencl::make_engines(needs, {}, context);
  }

  Problem problem;
  Criteria criteria;
  Context context;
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

void time_compare(benchmark::State& state, Case& own) {
  const Engines engines = own.engines();
  TileEngine& engine = *engines.workers[0];
  const Tile tile = off_diagonal_tile(engines.edge);
  repeat(state, tile.cells(), [&] {
    engine.compare(tile);
    engine.wait();
  });
}

void time_runs(benchmark::State& state, Case& own) {
  const Engines engines = own.engines();
  TileEngine& engine = *engines.workers[0];
  const Tile tile = off_diagonal_tile(engines.edge);
  engine.compare(tile);
  TileBorder border;
  repeat(state, tile.cells(), [&] { engine.find_runs(1, border); });
}

void time_lines(benchmark::State& state, const Problem& problem, Context& context) {
  repeat(state, problem.matrix.vectors * problem.matrix.vectors, [&] {
    benchmark::DoNotOptimize(detect_lines(problem.vectors, problem.matrix, {}, context).close({}));
  });
}

void time_analysis(benchmark::State& state, Case& own) {
  time_lines(state, own.problem, own.context);
}

/// Crosses the series with a copy of itself, so that the cells are the same and none is a mirror
/// image.
void time_cross(benchmark::State& state, Case& own) {
  const Embedding& vectors = own.problem.vectors.first;
  time_lines(state,
             Problem(paired(vectors, Pairing::cross, vectors, ""), own.problem.matrix.parameters),
             own.context);
}

void register_on(const DeviceInfo& device) {
  constexpr std::array kStages{std::pair{"compare", &time_compare}, std::pair{"runs", &time_runs},
                               std::pair{"analysis", &time_analysis},
                               std::pair{"cross", &time_cross}};
  for (const Workload& workload : kWorkloads) {
    for (const auto& precision : kPrecisions) {
      for (const auto& [stage, time] : kStages) {
        const std::string name =
            fmt::format("{}/{}/float{}/{}", stage, workload.name, precision.first, device.name);
        const auto run = [=, time_stage = time](benchmark::State& state) {
          Case own(workload, precision.second, device);
          time_stage(state, own);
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
