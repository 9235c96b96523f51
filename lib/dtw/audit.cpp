#include "dtw/audit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "dtw/files.hpp"
#include "dtw/reference.hpp"
#include "io/shards.hpp"

namespace quadrat::dtw {
namespace {

using audit::Examination;
using audit::expect;

Problem problem_of(const Examination& file) {
  const Record& stored = file.parameters();
  const Goal goal = goal_of(stored);
  Parameters chosen{.band_samples = stored.at("band_samples").get<Index>(),
                    .threshold = goal.threshold,
                    .exclusion = goal.exclusion,
                    .raw = stored.at("raw") == 1,
                    .allows_for_rounding = stored.contains("flat_tolerance")};
  if (goal.top != Goal::kAll) chosen.top = goal.top;
  Problem problem(only_column(reopen_table(file.input(0))),
                  only_column(reopen_table(file.input(1))), chosen);
  expect(stored.at("windows") == problem.window_count(), "its input has {} windows, and it has {}",
         problem.window_count(), to_json(stored.at("windows")));
  expect(file.content().values_of<double>("query") == problem.query.samples,
         "its query is not that of {}", file.input(1).path);
  return problem;
}

/// Infinite for a window with a missing sample.
double plain_distance(const Problem& problem, Index start) {
  const Query& query = problem.query;
  const std::vector<double> window = problem.series.read({start, start + query.size()});
  return has_gap(window) || problem.series.time.jumps_within({start, start + query.size()})
             ? kInfinity
             : query.distance_of(reference::cost(query, query.values_of(window)));
}

void check_invariants(const Search& search, Range windows) {
  const std::vector<Match>& listed = search.findings.candidates;
  expect(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end(),
         "its matches are not in order");
  for (const auto [distance, start] : listed) {
    expect(windows.begin <= start && start < windows.end && distance >= 0,
           "a match at {} with a distance of {} is impossible", start, distance);
  }
}

/// Some of the listed windows must be as near as it says, and some of the others no nearer than it
/// allows. A listed one covers those that are `reach` from it and no better.
void check_sample(Examination& file, const Problem& problem, const std::vector<Match>& listed,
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
  const bool is_full = problem.goal.top != Goal::kAll && std::ssize(listed) >= problem.goal.top;
  const Match last =
      is_full ? listed.back() : Match{query.rounded(problem.goal.threshold), windows.end};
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
bool is_exact(const Examination& file) {
  return file.parameters().at("design") == name_of(kDesigns, Design::tuned);
}

Search search_again(const Examination& file, const Problem& problem, Shard shard) {
  Phases unused;
  Search again(problem, search(problem, shard, {file.cpu()}, unused));
  for (const char* key : {"flat_tolerance", "query_flat_tolerance"}) {
    if (!file.parameters().contains(key)) again.parameters.erase(key);
  }
  return again;
}

}  // namespace

void examine_shard(Examination& file) {
  const Search stored = to_search(file.content(), file.path());
  const Problem problem = problem_of(file);
  const Shard shard = shard_of(file.content());
  const Range windows = part_of({0, problem.window_count()}, shard.index, shard.count);
  check_invariants(stored, windows);
  const auto document_of = [&](Search search) {
    return shard_document(std::move(search), shard, file.input(0).digest, file.input(1).digest);
  };
  file.expect_consistent(document_of(stored));
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.findings.candidates, windows, 0);
  if (file.affords_whole(one_core_seconds(problem, shard.count)))
    file.expect_same(document_of(search_again(file, problem, shard)));
}

void examine_result(Examination& file) {
  if (file.is_made_by("merge")) {
    Search whole;
    for (const std::string& path : file.shards(kShardKind, "dtw-search"))
      whole.merge(read_document(path).content, path);
    file.expect_same(result_document(std::move(whole)));
    return;
  }
  const Search stored = to_search(file.content(), file.path());
  const Range windows{0, file.parameters().at("windows")};
  check_invariants(stored, windows);
  file.expect_consistent(result_document(stored), {.ignored = kExtras});
  if (!file.has_inputs()) return;
  const Problem problem = problem_of(file);
  file.expect_samples(problem.series);
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.findings.candidates, windows, problem.goal.exclusion);
  if (file.affords_whole(one_core_seconds(problem, 1)))
    file.expect_same(result_document(search_again(file, problem, {})), {.ignored = kExtras});
}

}  // namespace quadrat::dtw
