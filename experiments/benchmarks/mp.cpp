// Times the matrix profile's kernels on one thread, in cells per second of wall-clock time. A cell
// serves its row and its column, so a self-join of n windows has about n² / 2.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/mp/analysis.hpp"
#include "core/series/generators.hpp"
#include "on_devices.hpp"

namespace quadrat::mp {
namespace {

void time_join(benchmark::State& state, Generator generator, Design design,
               const DeviceInfo& device) {
  const Index length = device.type == "gpu" ? 1 << 21 : 1 << 15;
  const std::vector<double> values = generate({.generator = generator, .length = length});
  const Problem problem({view(values)}, {.window = state.range(0), .design = design});
  Context context = Context::on(choose_device({.device = device.name, .threads = 1}, 0));
  const Region region = whole_region(problem);
  if (device.name != "cpu") compute_region(problem, region, context);  // builds the kernel
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(compute_region(problem, region, context));
  state.counters["cells"] = {static_cast<double>(region.cells()),
                             benchmark::Counter::kIsIterationInvariantRate};
}

void register_on(const DeviceInfo& device) {
  for (const auto& design : kDesigns) {
    if (design.second != Design::tuned && device.name != "cpu") continue;
    for (const Generator generator : {Generator::walk, Generator::repeats}) {
      const std::string name =
          fmt::format("{}/{}/{}", design.first, name_of(kGenerators, generator), device.name);
      const auto run = [=](benchmark::State& state) {
        time_join(state, generator, design.second, device);
      };
      benchmark::RegisterBenchmark(name.c_str(), run)
          ->ArgName("window")
          ->Arg(100)
          ->Arg(1000)
          ->UseRealTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
}

}  // namespace
}  // namespace quadrat::mp

int main(int argc, char** argv) {
  return quadrat::run_benchmarks(argc, argv, quadrat::mp::register_on);
}
