#include "dtw/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "base/threads.hpp"
#include "device/method.hpp"
#include "dtw/cpu/engine.hpp"
#include "dtw/designs/baseline.hpp"
#include "dtw/designs/paper.hpp"
#include "dtw/opencl/engine.hpp"
#include "dtw/reference.hpp"
#include "dtw/tuning.hpp"

namespace quadrat::dtw {
namespace {

/// Keeps a block's samples in a core's cache.
constexpr Index kUsualCpuTile = Index{1} << 15;
constexpr Index kUsualOpenClTile = Index{1} << 20;
/// As in the paper, and about as in the UCR Suite.
constexpr Index kPublishedTile = 125'000;
/// Each pins a block in memory, and so many use up the bandwidth of the host's.
constexpr Index kUsualFeeders = 16;

Method<Engine> choose_method(const Problem& problem, Screen& screen, const Device& device) {
  if (problem.design == Design::baseline) {
    if (device.kind != Device::Kind::cpu)
      throw InputError("--design baseline runs on the CPU alone; give --device cpu");
    return {kPublishedTile, device.threads, [&] { return designs::make_baseline(problem); }};
  }
  if (problem.design == Design::paper) {
    if (device.kind != Device::Kind::opencl)
      throw InputError("--design paper needs OpenCL; give --device opencl or --device gpu");
    return {kPublishedTile, 1, [&] { return designs::make_paper(problem, *device.opencl); }};
  }
  if (device.kind == Device::Kind::reference)
    return {kUsualCpuTile, 1, [&] { return reference::make_engine(problem.query); }};
  if (device.kind == Device::Kind::cpu)
    return {device.setting(kCpuTile, kUsualCpuTile), device.threads,
            [&] { return cpu::make_engine(screen); }};
  return {device.setting(kOpenClTile, kUsualOpenClTile),
          device.feeders(device.setting(kFeeders, kUsualFeeders)),
          [&] { return opencl::make_engine(screen, device); }};
}

Record describe(const Tally& tally) {
  return {{"pruned_by_corners", tally.corners},
          {"pruned_by_query_envelope", tally.query_envelope},
          {"pruned_by_window_envelope", tally.window_envelope},
          {"abandoned", tally.abandoned},
          {"completed", tally.completed}};
}

}  // namespace

void Findings::add(Findings other) {
  if (!other.candidates.empty() && (candidates.empty() || other.candidates[0] < candidates[0]))
    best_window = std::move(other.best_window);
  const auto middle =
      candidates.insert(candidates.end(), other.candidates.begin(), other.candidates.end());
  std::ranges::inplace_merge(candidates, middle);
  skipped += other.skipped;
  add_numbers(effort, other.effort);
}

double one_core_seconds(const Problem& problem, Index shards) {
  if (problem.design != Design::tuned) return 0;  // they are told their device
  const double per_window = 6e-9 + 4e-10 * static_cast<double>(problem.query.band);
  return per_window * static_cast<double>(problem.window_count()) / static_cast<double>(shards);
}

Findings search(const Problem& problem, Shard shard, const Execution& execution, Phases& phases) {
  phases.enter("setup");
  const Index length = problem.query.size();
  const Range windows = part_of({0, problem.window_count()}, shard.index, shard.count);
  Goal goal = problem.goal;
  goal.threshold = problem.query.rounded(goal.threshold);
  Screen screen(problem.query, goal);
  const Method<Engine> method = choose_method(problem, screen, execution.device);
  const Index tile = execution.tile.value_or(std::max(method.tile, 4 * length));
  // No block reaches across a jump in time, so no engine needs to know of those.
  const std::vector<Range> runs = problem.series.time.unbroken_starts(windows, length);
  std::vector<Index> blocks_before{0};
  for (const Range run : runs)
    blocks_before.push_back(blocks_before.back() + ceil_div(run.size(), tile));
  const Index blocks = blocks_before.back();

  std::vector<std::unique_ptr<Engine>> engines(std::clamp<Index>(blocks, 1, method.workers));
  std::ranges::generate(engines, method.make_engine);
  std::vector<Tally> tallies(engines.size());

  phases.enter("compute");
  Shortlist matches(goal);
  Progress progress(windows.size());
  for_each_item(blocks, static_cast<int>(engines.size()), [&](int worker, Index number) {
    const Index run = std::ranges::upper_bound(blocks_before, number) - blocks_before.begin() - 1;
    const Index first = runs[run].begin + (number - blocks_before[run]) * tile;
    const Range part = overlap(runs[run], {first, first + tile});
    const std::span samples = engines[worker]->room_for(part.size() + length - 1);
    problem.series.read_into(first, samples);
    Tally tally = tallies[worker];  // a copy, since the workers' own share a cache line
    engines[worker]->search({part, samples}, matches, tally);
    tallies[worker] = tally;
    progress.advance(part.size());
  });

  Findings findings{.candidates = matches.finish(), .skipped = windows.size()};
  for (const Range run : runs) findings.skipped -= run.size();
  for (std::size_t worker = 0; worker < engines.size(); ++worker) {
    findings.skipped += tallies[worker].skipped;
    add_numbers(findings.effort, describe(tallies[worker]));
    add_numbers(findings.effort, engines[worker]->effort());
  }
  if (!findings.candidates.empty()) {
    const Index start = findings.candidates[0].start;
    findings.best_window = problem.series.read({start, start + length});
  }
  return findings;
}

}  // namespace quadrat::dtw
