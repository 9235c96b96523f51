// Times the search for the best match in points per second of wall-clock time, transfers included.
// The series are float32 in host memory. The ECG workloads need their recordings in the folder that
// QUADRAT_DATA names. A GPU is fed by all threads; the CPU runs on one.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <memory>

#include "core/base/threads.hpp"
#include "core/dtw/analysis.hpp"
#include "core/series/generators.hpp"
#include "input/input.hpp"
#include "on_devices.hpp"

namespace quadrat::dtw {
namespace {

constexpr Index kQueryLength = 360;

struct Workload {
  std::string name;
  GeneratorOptions series;
  std::vector<double> query;
};

/// Loops a recording but for its last ten seconds, from which the query comes.
Workload ecg(const std::string& name, const std::string& path) {
  constexpr Index kLeftOut = 10 * kQueryLength;
  const std::vector<double> samples = open_table(path, {}).table.load().values;
  const auto cut = samples.end() - kLeftOut;
  return {name,
          {.loop = {samples.begin(), cut}},
          {cut + kLeftOut / 2, cut + kLeftOut / 2 + kQueryLength}};
}

/// Generates parts with a seed each, so that all threads can help.
TableView in_float32(const GeneratorOptions& series, Index length) {
  constexpr Index kPart = 5'000'000;
  const auto all = std::make_shared<std::vector<float>>(length);
  for_each_item(length / kPart, default_threads(), [&](int, Index part) {
    GeneratorOptions options = series;
    options.length = kPart;
    options.seed = part + 1;
    auto next = all->begin() + part * kPart;
    generate(options, [&](std::span<const double> values) {
      for (const double value : values) *next++ = static_cast<float>(value);
    });
  });
  return {.name = "generated",
          .rows = length,
          .read_into = [all](Index first, std::span<double> samples) {
            std::copy_n(all->begin() + first, samples.size(), samples.begin());
          }};
}

void time_search(benchmark::State& state, const Workload& workload, const DeviceInfo& device) {
  const bool is_gpu = device.type == "gpu";
  const Index length = is_gpu ? 1'000'000'000 : 10'000'000;
  // Making the series takes far longer than searching it.
  static std::pair<std::string, TableView> kept;
  if (kept.first != workload.name || kept.second.rows != length)
    kept = {workload.name, in_float32(workload.series, length)};

  const Problem problem({kept.second, view(workload.query)},
                        {.band = static_cast<double>(state.range(0)) / 100});
  Context context({device.name, is_gpu ? default_threads() : 1});
  const PartialResult first = compute(problem, {}, context);  // builds the kernels
  const double warped = context.statistics.at("abandoned");
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(compute(problem, {}, context));
  state.counters["points"] = {static_cast<double>(length),
                              benchmark::Counter::kIsIterationInvariantRate};
  state.counters["warped"] = warped / static_cast<double>(length);
  state.SetLabel(fmt::format("{} at {}", first.candidates[0].distance, first.candidates[0].start));
}

void register_on(const DeviceInfo& device) {
  std::vector<Workload> workloads{
      {"walk",
       {.generator = Generator::walk},
       generate({.generator = Generator::walk, .length = kQueryLength})}};
  if (const char* folder =
          std::getenv("QUADRAT_DATA")) {  // NOLINT(concurrency-mt-unsafe): one thread
    workloads.push_back(ecg("ecg-100", std::filesystem::path(folder) / "mitdb100_mlii_600k.txt"));
    workloads.push_back(ecg("ecg-208", std::filesystem::path(folder) / "ecg_mitbih208_adc.txt"));
  }
  for (const Workload& workload : workloads) {
    const auto run = [=](benchmark::State& state) { time_search(state, workload, device); };
    benchmark::RegisterBenchmark(fmt::format("{}/{}", workload.name, device.name).c_str(), run)
        ->ArgName("band_percent")
        ->Arg(5)
        ->Arg(20)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace quadrat::dtw

int main(int argc, char** argv) {
  return quadrat::run_benchmarks(argc, argv, quadrat::dtw::register_on);
}
