#include "core/dtw/tuning.hpp"

#include <algorithm>

#include "core/dtw/analysis.hpp"
#include "core/series/generators.hpp"

namespace quadrat::dtw {
namespace {

/// A stretch of a walk comes again and again, so that a long series takes little time and memory.
TableView looped_walk(Index length) {
  constexpr Index kPeriod = 10'000'019;
  const auto loop = std::make_shared<std::vector<double>>(
      generate({.generator = Generator::walk, .length = std::min(length, kPeriod)}));
  return {
      .name = "walk", .rows = length, .read_into = [loop](Index first, std::span<double> samples) {
        while (!samples.empty()) {
          const Index count = std::min(std::ssize(samples), kPeriod - first % kPeriod);
          std::copy_n(loop->begin() + first % kPeriod, count, samples.begin());
          samples = samples.subspan(count);
          first += count;
        }
      }};
}

TuningProblem::Work best_match_in_walk(Index length) {
  const Table query{.values = generate({.generator = Generator::walk, .length = 360, .seed = 1})};
  const Problem problem({looped_walk(length), table_in_memory(query, "query")}, {.band = 0.05});
  return [=](const Device& device) {
    Context context = Context::on(device);
    const Match best = compute(problem, {}, context).candidates.at(0);
    return std::vector{best.distance, static_cast<double>(best.start)};
  };
}

}  // namespace

TuningProblem tuning_problem(const Device& device) {
  const TuningProblem::Work check = best_match_in_walk(5003);
  if (device.is_gpu())
    return {{kHostThreads, kOpenClTile, kStripRows}, check, best_match_in_walk(500'000'000)};
  if (device.kind == Device::Kind::opencl)
    return {{kStripRows}, check, best_match_in_walk(1'000'000)};
  return {{kCpuTile}, check, best_match_in_walk(Index{10'000'000} * device.threads)};
}

}  // namespace quadrat::dtw
