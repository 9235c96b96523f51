// Times the scoring of five-variable sets, in sets per second of wall-clock time. For the tuned
// paths that includes the probabilities of all statements and their transfer. The thesis's design
// also has `loop_sets`, its rate without either. The CPU runs on one thread.
//
// `sparse` has the sets that the search meets in a graph of 500 variables. In `independent` no
// class can be skipped, which is the worst case.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/bccd/designs/collector.hpp"
#include "core/bccd/designs/engine.hpp"
#include "core/bccd/designs/per_structure.hpp"
#include "core/bccd/designs/published.hpp"
#include "core/series/generators.hpp"
#include "on_devices.hpp"

namespace quadrat::bccd {
namespace {

constexpr Index kVariables = 500;
constexpr Index kSamples = 10'000;

Bge score_for(double degree) {
  const std::vector<double> values = generate({.generator = Generator::linear_gaussian,
                                               .length = kSamples,
                                               .variables = kVariables,
                                               .degree = degree,
                                               .hidden = 0.05});
  Context context;
  return score_of(Problem({view(values, kVariables)}, {.design = Design::published}, context));
}

std::vector<VariableSet> sets_of_five(const Bge& bge) {
  const auto engine = cpu::make_engine(bge, BayesFactors(bge));
  StatementCollector collector(kVariables, Parameters().threshold);
  for (int size = 2; size < kMaxSetSize; ++size) {
    const std::vector<VariableSet> sets = sets_to_score(collector, size);
    collector.add(size, sets, engine->score(size, sets));
  }
  return sets_to_score(collector, kMaxSetSize);
}

void time_scoring(benchmark::State& state, const DeviceInfo& info, Design design, bool is_sparse) {
  static const Bge sparse = score_for(3);
  static const Bge independent = score_for(0);
  static const std::vector<VariableSet> all = sets_of_five(sparse);
  const Bge& bge = is_sparse ? sparse : independent;
  const Device device = choose_device({.device = info.name}, 0);

  const Index tuned_batch = info.type == "gpu" ? Index{1} << 17 : 4096;
  const Index count = design == Design::published ? tuned_batch : 64;
  std::vector<VariableSet> sets(count);
  for (Index i = 0; i < count; ++i) sets[i] = all[i * std::ssize(all) / count];

  std::unique_ptr<Engine> engine;
  if (design != Design::published) {
    engine = designs::make_per_structure(bge, {.design = design}, device);
  } else if (device.kind == Device::Kind::cpu) {
    engine = cpu::make_engine(bge, BayesFactors(bge));
  } else {
    engine = opencl::make_engine(bge, BayesFactors(bge), device);
  }
  engine->score(kMaxSetSize, sets);
  const double warm_up = engine->statistics().value("seconds_in_loop", 0.0);
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(engine->score(kMaxSetSize, sets));
  state.counters["sets"] = {static_cast<double>(count),
                            benchmark::Counter::kIsIterationInvariantRate};
  if (design != Design::published) {
    state.counters["loop_sets"] = static_cast<double>(count * state.iterations()) /
                                  (engine->statistics().value("seconds_in_loop", 0.0) - warm_up);
  }
}

void register_on(const DeviceInfo& device) {
  for (const bool is_sparse : {true, false}) {
    for (const Design design : {Design::published, Design::per_structure}) {
      const std::string name = fmt::format("{}/{}/{}", is_sparse ? "sparse" : "independent",
                                           name_of(kDesigns, design), device.name);
      const auto run = [=](benchmark::State& state) {
        time_scoring(state, device, design, is_sparse);
      };
      benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond);
    }
  }
}

}  // namespace
}  // namespace quadrat::bccd

int main(int argc, char** argv) {
  return quadrat::run_benchmarks(argc, argv, quadrat::bccd::register_on);
}
