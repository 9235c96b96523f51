#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/dtw/query.hpp"
#include "core/dtw/trace.hpp"

namespace quadrat::dtw {

/// Holds the samples of some stretches of a series, by their first row. No two overlap.
using Stretches = std::map<Index, std::vector<double>>;

/// Returns the samples of a match, or none if no stretch has them.
std::span<const double> window_of(Match match, const Query& query, const Stretches& stretches);
/// Returns stretches that hold the windows of the matches.
Stretches stretches_of(std::span<const Match> matches, std::span<const Query> queries,
                       const std::function<std::vector<double>(Range)>& read);
/// Returns the first matches, as many as a result has room for with their paths and samples.
std::span<const Match> with_paths(std::span<const Match> matches, std::span<const Query> queries);

/// This is what the search of some windows leaves. Those of several shards merge in any order.
struct PartialResult {
  void merge(PartialResult other);

  Record parameters;
  std::vector<Query> queries;
  /// These are all the windows that may matter for the matches, best first.
  std::vector<Match> candidates;
  /// These have the samples of the candidates that may get a path.
  Stretches stretches;
  /// This counts the windows with a missing sample or a jump in time.
  Index skipped = 0;
};

struct Result {
  Record parameters;
  Record summary;
  /// The best comes first.
  std::vector<Match> matches;
  std::vector<Query> queries;
  /// These two are for the first matches. A warping path has a row of the window and a row of the
  /// query for each of its cells.
  std::vector<std::vector<Index>> paths;
  Stretches stretches;
  Trace trace;
};

/// Picks the matches among the candidates of all shards.
Result finish(PartialResult whole, const Context& context);

}  // namespace quadrat::dtw
