#include "core/dtw/analysis.hpp"

#include <algorithm>
#include <memory>

#include "core/base/error.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/device/method.hpp"
#include "core/dtw/designs/designs.hpp"
#include "core/dtw/reference.hpp"
#include "core/dtw/screen.hpp"
#include "core/dtw/tuning.hpp"

namespace quadrat::dtw {
namespace {

/// Keeps a block's samples in a core's cache.
constexpr Index kDefaultCpuTile = Index{1} << 15;
constexpr Index kDefaultOpenClTile = Index{1} << 20;
/// This is as in the paper, and about as in the UCR Suite.
constexpr Index kPublishedTile = 125'000;
/// Each pins a block in memory, and so many use up the bandwidth of the host's.
constexpr Index kDefaultHostThreads = 16;

Method<Engine> choose_method(const Problem& problem, std::span<const ScreenGroup> groups,
                             const Device& device) {
  if (problem.parameters.design == Design::baseline) {
    if (device.kind != Device::Kind::cpu)
      throw InputError("--design baseline runs on the CPU alone; give --device cpu");
    return {kPublishedTile, device.threads, [&] { return designs::make_baseline(problem); }};
  }
  if (problem.parameters.design == Design::paper) {
    if (device.kind != Device::Kind::opencl)
      throw InputError("--design paper needs OpenCL; give --device opencl or --device gpu");
    return {kPublishedTile, 1, [&] { return designs::make_paper(problem, *device.opencl); }};
  }
  if (device.kind == Device::Kind::reference)
    return {kDefaultCpuTile, 1, [&] { return reference::make_engine(problem.queries); }};
  if (device.kind == Device::Kind::cpu)
    return {device.setting(kCpuTile, kDefaultCpuTile), device.threads,
            [groups] { return cpu::make_engine(groups); }};
  return {device.setting(kOpenClTile, kDefaultOpenClTile),
          device.host_threads(device.setting(kHostThreads, kDefaultHostThreads)),
          [groups, &device] { return opencl::make_engine(groups, device); }};
}

/// Returns the end of the rows, or the first jump in time among them, or the end of the series.
Index unbroken_end(const TableView& series, Range rows) {
  const std::vector<Timeline::Jump>& jumps = series.time.jumps;
  const auto next = std::ranges::upper_bound(jumps, rows.begin, {}, &Timeline::Jump::row);
  return std::min(rows.end, next == jumps.end() ? series.rows : next->row);
}

Index count_across_jumps(const Problem& problem, Range windows) {
  Index count = 0;
  for (const Query& query : problem.queries) {
    const Range own = overlap(windows, {0, problem.series.rows - query.size() + 1});
    if (own.empty()) continue;
    count += own.size();
    for (const Range run : problem.series.time.unbroken_starts(own, query.size()))
      count -= run.size();
  }
  return count;
}

Record describe(const PruningCounts& pruning) {
  return {{"pruned_by_corners", pruning.corners},
          {"pruned_by_query_envelope", pruning.query_envelope},
          {"pruned_by_window_envelope", pruning.window_envelope},
          {"abandoned", pruning.abandoned},
          {"completed", pruning.completed}};
}

PartialResult search(const Problem& problem, Shard shard, Context& context) {
  const Index length = problem.shortest();
  const Index longest = problem.longest();
  const Index channels = problem.series.columns;
  const Range windows = part_of({0, problem.window_count()}, shard.index, shard.count);
  Selection selection = selection_of(problem.parameters, problem.queries);
  selection.threshold = problem.queries[0].rounded(selection.threshold);
  MatchCollector upper_bounds(selection);
  std::vector<Screen> screens;
  screens.reserve(problem.queries.size());
  for (const Query& query : problem.queries) screens.emplace_back(query, selection, upper_bounds);
  const std::vector<ScreenGroup> groups = groups_of(screens);
  const Method<Engine> method = choose_method(problem, groups, context.device);
  const Index tile =
      problem.parameters.tile.value_or(std::max(method.tile / channels, 4 * longest));
  // No block reaches across a jump in time, so no engine needs to know of those.
  const std::vector<Range> runs = problem.series.time.unbroken_starts(windows, length);
  std::vector<Index> blocks_before{0};
  for (const Range run : runs)
    blocks_before.push_back(blocks_before.back() + ceil_div(run.size(), tile));
  const Index blocks = blocks_before.back();

  std::vector<std::unique_ptr<Engine>> engines(std::clamp<Index>(blocks, 1, method.workers));
  std::ranges::generate(engines, method.make_engine);
  std::vector<PruningCounts> counts_by_worker(engines.size());

  context.phases.enter("compute");
  MatchCollector matches(selection);
  Progress progress(context, windows.size());
  for_each_item(blocks, static_cast<int>(engines.size()), [&](int worker, Index number) {
    const Index run = std::ranges::upper_bound(blocks_before, number) - blocks_before.begin() - 1;
    const Index first = runs[run].begin + (number - blocks_before[run]) * tile;
    const Range part = overlap(runs[run], {first, first + tile});
    const std::span samples = engines[worker]->buffer_for(
        (unbroken_end(problem.series, {first, part.end + longest - 1}) - first) * channels);
    problem.series.read_into(first, samples);
    PruningCounts pruning =
        counts_by_worker[worker];  // a copy, since the workers' own share a cache line
    engines[worker]->search({part, samples}, matches, pruning);
    counts_by_worker[worker] = pruning;
    progress.advance(part.size());
  });

  PartialResult found{problem.describe(),
                      problem.queries,
                      matches.finish(),
                      {},
                      count_across_jumps(problem, windows)};
  for (std::size_t worker = 0; worker < engines.size(); ++worker) {
    found.skipped += counts_by_worker[worker].skipped;
    add_numbers(context.statistics, describe(counts_by_worker[worker]));
    add_numbers(context.statistics, engines[worker]->statistics());
  }
  // Alone, it knows the matches. Among shards, any candidate may turn out to be one.
  const std::vector<Match> picks =
      shard.count == 1 ? pick(found.candidates, selection) : std::vector<Match>();
  found.stretches = stretches_of(
      shard.count == 1 ? with_paths(picks, problem.queries) : std::span(found.candidates),
      problem.queries, [&](Range rows) { return problem.series.read(rows); });
  return found;
}

}  // namespace

Result analyse(const Data& data, const Parameters& parameters, Context& context) {
  const CancellationScope scope(&context.stop);
  const Problem problem(data, parameters);
  Result result = finish(compute(problem, {}, context), context);
  if (parameters.trace) {
    result.trace = trace_of(problem, context.device.threads);
    result.summary.update(result.trace.summary(problem.parameters.threshold.value_or(kInfinity)));
  }
  return result;
}

PartialResult compute(const Problem& problem, Shard shard, Context& context) {
  // The published designs are told their device.
  const double seconds = problem.parameters.design == Design::tuned ? estimate(problem).seconds : 0;
  return context.on_device(seconds / static_cast<double>(shard.count),
                           [&] { return search(problem, shard, context); });
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const Index length =
      std::clamp<Index>(parameters.split_query.value_or(size.second_rows), 1, size.rows);
  const auto windows = static_cast<double>((size.rows - length + 1) * size.columns) *
                       static_cast<double>(ceil_div(size.second_rows, length));
  const auto band = static_cast<double>(band_of(parameters, length));
  const double per_window =
      parameters.design == Design::tuned ? 6e-9 + 4e-10 * band : 5e-7 + 1e-8 * band;
  // The series is streamed, so the memory does not grow with it.
  return {windows * per_window, windows * 5e-9 * static_cast<double>(length) * (2 * band + 8), 3e8};
}

Cost estimate(const Problem& problem) {
  Cost total;
  for (const Query& query : problem.queries) {
    const Cost own = estimate(
        {.rows = problem.series.rows, .columns = query.channels(), .second_rows = query.size()},
        problem.parameters);
    total = {total.seconds + own.seconds, total.reference_seconds + own.reference_seconds,
             own.bytes};
  }
  return total;
}

}  // namespace quadrat::dtw
