#include "audit/examine.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/dtw/analysis.hpp"
#include "core/dtw/reference.hpp"
#include "files/dtw.hpp"
#include "files/shards.hpp"

namespace quadrat::dtw {
namespace {

using audit::AuditedFile;
using audit::expect;

Problem problem_of(const AuditedFile& file) {
  const Record& stored = file.parameters();
  Parameters parameters = to_parameters(stored);
  if (file.content().parameters.contains("flat_tolerance")) parameters.flat_tolerance.reset();
  parameters.trace = false;
  Problem problem({reopen_table(file.input(0)), reopen_table(file.input(1))}, parameters);
  problem.series.digest = file.input(0).digest;
  problem.query_digest = file.input(1).digest;
  expect(stored.at("windows") == problem.window_count(), "its input has {} windows, and it has {}",
         problem.window_count(), to_json(stored.at("windows")));
  expect(file.content().values_of<double>("query") == problem.query.samples,
         "its query is not that of {}", file.input(1).path);
  return problem;
}

/// It is infinite for a window with a missing sample.
double plain_distance(const Problem& problem, Index start) {
  const Query& query = problem.query;
  const std::vector<double> window = problem.series.read({start, start + query.size()});
  return has_gap(window) || problem.series.time.jumps_within({start, start + query.size()})
             ? kInfinity
             : query.distance_of(reference::cost(query, query.values_of(window)));
}

void check_invariants(const std::vector<Match>& listed, Range windows) {
  expect(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end(),
         "its matches are not in order");
  for (const auto [distance, start] : listed) {
    expect(windows.begin <= start && start < windows.end && distance >= 0,
           "a match at {} with a distance of {} is impossible", start, distance);
  }
}

/// Some of the listed windows must be as near as it says, and some of the others no nearer than it
/// allows. A listed one covers those that are `reach` from it and no better.
void check_sample(AuditedFile& file, const Problem& problem, const std::vector<Match>& listed,
                  Range windows, Index reach) {
  const Query& query = problem.query;
  const double seconds_each =
      2e-6 +
      1e-8 * static_cast<double>(query.size() * (std::min(2 * query.band, query.size()) + 8));
  std::vector<Index> starts = file.sample(windows, seconds_each, 0.5);
  for (const Index number : file.sample({0, std::ssize(listed)}, 3 * seconds_each, 0.3)) {
    const Range around = overlap(windows, {listed[number].start - 1, listed[number].start + 2});
    for (Index start = around.begin; start < around.end; ++start) starts.push_back(start);
  }

  std::map<Index, double> by_start;
  for (const Match& match : listed) by_start[match.start] = match.distance;
  const Selection selection = selection_of(problem.parameters);
  const bool is_full = selection.top != Selection::kAll && std::ssize(listed) >= selection.top;
  const Match last =
      is_full ? listed.back() : Match{query.rounded(selection.threshold), windows.end};
  for (const Index start : starts) {
    const double distance = plain_distance(problem, start);
    if (const auto claimed = by_start.find(start); claimed != by_start.end()) {
      expect(claimed->second == distance,
             "it has the window at {} at a distance of {}, and the reference at {}", start,
             claimed->second, distance);
      continue;
    }
    const bool is_covered =
        std::any_of(by_start.lower_bound(start - reach), by_start.upper_bound(start + reach),
                    [&](const auto& other) { return other.second <= distance; });
    expect(std::isinf(distance) || Match{distance, start} > last || is_covered,
           "it lacks the window at {}, which has a distance of {}", start, distance);
  }
}

/// Only the tuned paths promise every match, and its exact distance.
bool is_exact(const AuditedFile& file) {
  return file.parameters().at("design") == name_of(kDesigns, Design::tuned);
}

}  // namespace

void examine_shard(AuditedFile& file) {
  const PartialResult stored = to_partial_result(file.content(), file.path());
  const Problem problem = problem_of(file);
  const Shard shard = shard_of(file.content());
  const Range windows = part_of({0, problem.window_count()}, shard.index, shard.count);
  check_invariants(stored.candidates, windows);
  file.expect_consistent(shard_document(stored, problem, shard));
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.candidates, windows, 0);
  if (file.affords_whole(estimate(problem).seconds / static_cast<double>(shard.count)))
    file.expect_same(shard_document(compute(problem, shard, file.cpu()), problem, shard));
}

void examine_result(AuditedFile& file) {
  const auto document_of = [&](PartialResult whole) {
    return result_document(finish(std::move(whole), file.cpu()));
  };
  if (file.is_made_by("merge")) {
    file.expect_same(
        document_of(merge_shards(file.shards(kShardKind, "dtw-search"), to_partial_result)));
    return;
  }
  const PartialResult stored = to_partial_result(file.content(), file.path());
  const Range windows{0, file.parameters().at("windows")};
  check_invariants(stored.candidates, windows);
  file.expect_consistent(document_of(stored), {.ignored = kExtras});
  if (!file.has_inputs()) return;
  const Problem problem = problem_of(file);
  file.expect_samples(problem.series);
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.candidates, windows,
               selection_of(problem.parameters).exclusion);
  if (file.affords_whole(estimate(problem).seconds))
    file.expect_same(document_of(compute(problem, {}, file.cpu())), {.ignored = kExtras});
}

}  // namespace quadrat::dtw
