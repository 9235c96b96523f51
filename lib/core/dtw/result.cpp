#include "core/dtw/result.hpp"

#include <algorithm>

#include "core/dtw/cpu/exact.hpp"

namespace quadrat::dtw {
namespace {

void note_surprises(const Result& result, Design design, const Context& context) {
  const Index windows = result.summary.at("windows");
  const Index skipped = result.summary.at("skipped");
  if (skipped > 0)
    context.note("{} of the {} windows touch a missing value or a jump in time, and are skipped",
                 skipped, windows);
  if (result.matches.empty())
    context.note("no match{}",
                 skipped == windows ? ": no window is left" : " within the threshold");
  if (!result.paths.empty()) {
    const Query& query = result.queries[result.matches[0].query];
    if (std::ranges::equal(window_of(result.matches[0], query, result.stretches), query.samples))
      context.note("the best match is the query itself, sample for sample");
  }
  if (design == Design::paper)
    context.note(
        "the paper's design is approximate: it may miss matches, and its distances are not exact");
  if (design == Design::baseline)
    context.note(
        "the baseline normalises by running sums, which a large offset or a spike makes wrong");
}

/// A shard of format 1 has the samples of only its best window.
void add_paths(Result& result, const Stretches& known, int threads) {
  const auto samples_of = [&](Match match) {
    return window_of(match, result.queries[match.query], known);
  };
  const std::span wanted = with_paths(result.matches, result.queries);
  const std::span matches(wanted.begin(), std::ranges::find_if(wanted, [&](Match match) {
                            return samples_of(match).empty();
                          }));
  result.paths.resize(matches.size());
  constexpr Index kFewPaths = 64;
  for_each_item(
      std::ssize(matches), std::ssize(matches) < kFewPaths ? 1 : threads, [&](int, Index rank) {
        const Query& query = result.queries[matches[rank].query];
        result.paths[rank] = cpu::warping_path(query, query.values_of(samples_of(matches[rank])));
      });
  const Index channels = result.queries[0].channels();
  result.stretches = stretches_of(matches, result.queries, [&](Range rows) {
    const auto& [first, samples] = *std::prev(known.upper_bound(rows.begin));
    return std::vector(samples.begin() + (rows.begin - first) * channels,
                       samples.begin() + (rows.end - first) * channels);
  });
}

}  // namespace

std::span<const double> window_of(Match match, const Query& query, const Stretches& stretches) {
  const auto next = stretches.upper_bound(match.start);
  if (next == stretches.begin()) return {};
  const auto& [first, samples] = *std::prev(next);
  if (match.start - first + query.size() > std::ssize(samples) / query.channels()) return {};
  return query.window_at(samples, match.start - first);
}

Stretches stretches_of(std::span<const Match> matches, std::span<const Query> queries,
                       const std::function<std::vector<double>(Range)>& read) {
  std::vector<Range> windows;
  for (const Match& match : matches)
    windows.push_back({match.start, match.start + queries[match.query].size()});
  std::ranges::sort(windows, {}, &Range::begin);
  Stretches stretches;
  for (auto next = windows.begin(); next != windows.end();) {
    Range rows = *next;
    for (; next != windows.end() && next->begin < rows.end; ++next)
      rows.end = std::max(rows.end, next->end);
    stretches[rows.begin] = read(rows);
  }
  return stretches;
}

std::span<const Match> with_paths(std::span<const Match> matches, std::span<const Query> queries) {
  constexpr Index kMaxRows = Index{1} << 21;
  std::size_t count = 0;
  for (Index rows = 0; count < matches.size() && rows < kMaxRows; ++count)
    rows += queries[matches[count].query].size();
  return matches.first(count);
}

void PartialResult::merge(PartialResult other) {
  // The stretches of neighbouring shards can overlap, and then become one.
  const Index channels = queries[0].channels();
  for (auto& [first, samples] : other.stretches) {
    if (samples.size() > stretches[first].size()) stretches[first] = std::move(samples);
  }
  for (auto own = stretches.begin(); own != stretches.end() && std::next(own) != stretches.end();) {
    const auto& [first, samples] = *std::next(own);
    const Index shared = std::ssize(own->second) - (first - own->first) * channels;
    if (shared <= 0) {
      ++own;
      continue;
    }
    own->second.insert(own->second.end(), samples.begin() + std::min(shared, std::ssize(samples)),
                       samples.end());
    stretches.erase(std::next(own));
  }
  const auto middle =
      candidates.insert(candidates.end(), other.candidates.begin(), other.candidates.end());
  std::ranges::inplace_merge(candidates, middle);
  skipped += other.skipped;
}

Result finish(PartialResult whole, const Context& context) {
  const Parameters parameters = to_parameters(whole.parameters);
  Result result{.parameters = std::move(whole.parameters),
                .matches = pick(whole.candidates, selection_of(parameters, whole.queries)),
                .queries = std::move(whole.queries)};
  Match best{kMissingValue, -1};
  if (!result.matches.empty()) {
    if (std::isinf(result.matches.back().distance)) {
      throw InputError(
          "the raw distance of the window at {} is too large for float64; mark its extreme values "
          "as missing, or give --threshold",
          result.matches.back().start);
    }
    best = result.matches[0];
    add_paths(result, whole.stretches, context.threads());
  }
  const Index rows = result.parameters.at("windows").get<Index>() +
                     result.parameters.at("query_length").get<Index>() - 1;
  Index windows = 0;
  for (const Query& query : result.queries) windows += rows - query.size() + 1;
  result.summary = {{"windows", windows},
                    {"skipped", whole.skipped},
                    {"found", std::ssize(result.matches)},
                    {"best_start", best.start},
                    {"best_distance", best.distance},
                    {"approximate", parameters.design == Design::paper ? 1 : 0}};
  note_surprises(result, parameters.design, context);
  return result;
}

}  // namespace quadrat::dtw
