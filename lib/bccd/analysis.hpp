#pragma once

#include <array>
#include <vector>

#include "base/timing.hpp"
#include "bccd/evidence.hpp"
#include "bccd/parameters.hpp"

namespace quadrat::bccd {

/// What the adjacency search hands to the inference.
struct Scores {
  /// For each pair, the greatest probability that it has no edge: a symmetric matrix.
  std::vector<double> no_edge;
  /// As Evidence::take_ranked().
  std::vector<Supported> statements;
  /// How many were scored, by size.
  std::array<Index, kLargestSet + 1> sets{};
  /// Times, which are no part of the result.
  Record effort = Record::object();
};

/// Starts from the complete graph, and scores ever larger sets around each variable. Edges go only
/// once a size is done, and ties are settled by the data and the names, so the order of the columns
/// makes no difference.
Scores search(const Problem& problem, const Execution& execution, Phases& phases);

}  // namespace quadrat::bccd
