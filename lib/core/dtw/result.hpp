#pragma once

#include <span>
#include <vector>

#include "core/dtw/query.hpp"
#include "core/dtw/trace.hpp"

namespace quadrat::dtw {

/// This is what the search of some windows leaves. Those of several shards merge in any order.
struct PartialResult {
  void merge(PartialResult other);

  Record parameters;
  std::vector<double> query;
  /// These are all the windows that may matter for the matches, best first.
  std::vector<Match> candidates;
  /// These are the samples of the first candidate.
  std::vector<double> best_window;
  /// This counts the windows with a missing sample or a jump in time.
  Index skipped = 0;
};

struct Result {
  Record parameters;
  Record summary;
  /// The best comes first.
  std::vector<Match> matches;
  std::vector<double> query;
  std::vector<double> best_window;
  /// The warping path of the best match has a row and a column for each of its cells.
  std::vector<Index> path;
  Trace trace;
};

/// Picks the matches among the candidates of all shards.
Result finish(PartialResult whole, const Context& context);

/// The cells of a cheapest path from the first to the last, as pairs of a row and a column.
/// `values` are a window's, from Query::values_of().
std::vector<Index> warping_path(const Query& query, std::span<const double> values);

}  // namespace quadrat::dtw
