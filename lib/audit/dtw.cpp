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

Problem problem_of(const AuditedFile& file, const PartialResult& found) {
  const Record& stored = file.parameters();
  Parameters parameters = to_parameters(stored);
  if (file.content().parameters.contains("flat_tolerance")) parameters.flat_tolerance.reset();
  parameters.trace = false;
  Data data{reopen_table(file.input(0)), reopen_table(file.input(1))};
  data.series.digest = file.input(0).digest;
  data.query.digest = file.input(1).digest;
  for (const Input& further : std::span(file.inputs()).subspan(2))
    data.further_queries.emplace_back(reopen_table(further)).digest = further.digest;
  Problem problem(data, parameters);
  expect(stored.at("windows") == problem.window_count(), "its input has {} windows, and it has {}",
         problem.window_count(), to_json(stored.at("windows")));
  expect(members_of(found.queries, &Query::samples) == members_of(problem.queries, &Query::samples),
         "its query is not that of {}", file.input(1).path);
  for (const auto& [first, samples] : found.stretches) {
    const Range rows{first, first + std::ssize(samples) / problem.series.columns};
    expect(first >= 0 && rows.end <= problem.series.rows && problem.series.read(rows) == samples,
           "its samples from row {} on are not those of {}", first, file.input(0).path);
  }
  return problem;
}

/// It is infinite for a window with a missing sample.
double plain_distance(const Problem& problem, const Query& query, Index start) {
  const Range rows{start, start + query.size()};
  if (rows.end > problem.series.rows || problem.series.time.jumps_within(rows)) return kInfinity;
  const std::vector<double> window = problem.series.read(rows);
  return has_gap(window) ? kInfinity
                         : query.distance_of(reference::cost(query, query.values_of(window)));
}

void check_invariants(const std::vector<Match>& listed, Range windows) {
  expect(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end(),
         "its matches are not in order");
  for (const auto [distance, start, query] : listed) {
    expect(windows.begin <= start && start < windows.end && distance >= 0,
           "a match at {} with a distance of {} is impossible", start, distance);
  }
}

/// Some of the listed windows must be as near as it says, and some of the others no nearer than it
/// allows. Among picks, one that is listed covers those near it that are no better.
void check_sample(AuditedFile& file, const Problem& problem, const std::vector<Match>& listed,
                  Range windows, bool are_picks) {
  const Index queries = std::ssize(problem.queries);
  const Query& longest = *std::ranges::max_element(problem.queries, {}, &Query::size);
  const double seconds_each =
      2e-6 + 1e-8 * static_cast<double>(std::ssize(longest.values) *
                                        (std::min(2 * longest.band, longest.size()) + 8));
  // These are starts times the number of queries, plus the query.
  const Range all{windows.begin * queries, windows.end * queries};
  std::vector<Index> places = file.sample(all, seconds_each, 0.5);
  for (const Index number : file.sample({0, std::ssize(listed)}, 3 * seconds_each, 0.3)) {
    const Range around = overlap(windows, {listed[number].start - 1, listed[number].start + 2});
    for (Index start = around.begin; start < around.end; ++start)
      places.push_back(start * queries + listed[number].query);
  }

  std::map<Index, Match> by_place;
  for (const Match& match : listed) by_place[match.start * queries + match.query] = match;
  const Selection selection = selection_of(problem.parameters, problem.queries);
  const bool is_full = selection.top != Selection::kAll && std::ssize(listed) >= selection.top;
  const Match last =
      is_full ? listed.back() : Match{longest.rounded(selection.threshold), windows.end};
  Selection of_two = selection;
  of_two.top = 2;
  for (const Index place : places) {
    const auto [start, query] = std::div(place, queries);
    const Match own{plain_distance(problem, problem.queries[query], start), start, query};
    if (const auto claimed = by_place.find(place); claimed != by_place.end()) {
      expect(claimed->second == own,
             "it has the window at {} at a distance of {}, and the reference at {}", start,
             claimed->second.distance, own.distance);
      continue;
    }
    const bool is_covered =
        are_picks && std::any_of(by_place.lower_bound((start - selection.exclusion) * queries),
                                 by_place.lower_bound((start + selection.exclusion + 1) * queries),
                                 [&](const auto& other) {
                                   return other.second.distance <= own.distance &&
                                          pick(std::array{other.second, own}, of_two).size() == 1;
                                 });
    expect(std::isinf(own.distance) || own > last || is_covered,
           "it lacks the window at {}, which has a distance of {}", start, own.distance);
  }
}

ComparisonTolerance tolerance_for(const AuditedFile& file) {
  const bool has_all_paths = file.content().arrays.contains("stretches");
  return {.ignored = std::span(kExtras).first(kExtras.size() -
                                              (has_all_paths ? kExtrasBeyondFormat1 : 0))};
}

/// Only the tuned paths promise every match, and its exact distance.
bool is_exact(const AuditedFile& file) {
  return file.parameters().at("design") == name_of(kDesigns, Design::tuned);
}

}  // namespace

void examine_shard(AuditedFile& file) {
  const PartialResult stored = to_partial_result(file.content(), file.path());
  const Problem problem = problem_of(file, stored);
  const Shard shard = shard_of(file.content());
  const Range windows = part_of({0, problem.window_count()}, shard.index, shard.count);
  check_invariants(stored.candidates, windows);
  file.expect_consistent(shard_document(stored, problem, shard), tolerance_for(file));
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.candidates, windows, false);
  if (file.affords_whole(estimate(problem).seconds / static_cast<double>(shard.count)))
    file.expect_same(shard_document(compute(problem, shard, file.cpu()), problem, shard),
                     tolerance_for(file));
}

void examine_result(AuditedFile& file) {
  const auto document_of = [&](PartialResult whole) {
    return result_document(finish(std::move(whole), file.cpu()));
  };
  if (file.is_made_by("merge")) {
    file.expect_same(
        document_of(merge_shards(file.shards(kShardKind, "dtw-search"), to_partial_result)),
        tolerance_for(file));
    return;
  }
  const PartialResult stored = to_partial_result(file.content(), file.path());
  const Range windows{0, file.parameters().at("windows")};
  check_invariants(stored.candidates, windows);
  file.expect_consistent(document_of(stored), tolerance_for(file));
  if (!file.has_inputs()) return;
  const Problem problem = problem_of(file, stored);
  file.expect_samples(problem.series);
  if (!is_exact(file)) return;
  check_sample(file, problem, stored.candidates, windows, true);
  if (file.affords_whole(estimate(problem).seconds))
    file.expect_same(document_of(compute(problem, {}, file.cpu())), tolerance_for(file));
}

}  // namespace quadrat::dtw
