#pragma once

#include <vector>

#include "core/bccd/knowledge.hpp"
#include "core/bccd/search/posterior.hpp"

namespace quadrat::bccd {

/// A partial ancestral graph with its reliabilities, as three square matrices.
struct Discovery {
  [[nodiscard]] Mark mark(Pair pair) const { return static_cast<Mark>(adjacency[place_of(pair)]); }
  [[nodiscard]] Index place_of(Pair pair) const { return pair.a * variables + pair.b; }

  Index variables;
  /// Entry (a, b) is the mark at b.
  std::vector<Index> adjacency;
  /// It is 1 for a pair that the search never joined.
  std::vector<double> no_edge;
  /// Entry (a, b) is the reliability of a tail at a, or minus that of an arrowhead there, or 0.
  std::vector<double> causes;
};

/// A false edge counts as nine missed ones, so at the threshold 0.5 an edge needs 0.9.
constexpr double least_reliability_of_edges(double threshold) {
  return 9 * (1 - threshold) / (9 * (1 - threshold) + threshold);
}

/// Runs the default method on the context's threads. Of the knowledge's statements it takes only
/// those of the kind not_cause. The order of the columns makes no difference.
Discovery discover(const Correlations& data, const Knowledge& knowledge, double threshold,
                   Effort effort, const Context& context);

}  // namespace quadrat::bccd
