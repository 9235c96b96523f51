#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/base/index.hpp"
#include "core/bccd/statement.hpp"

namespace quadrat::bccd {

/// Holds what the sets that have been scored say.
class StatementCollector {
 public:
  StatementCollector(Index variables, double threshold);

  /// Takes what an engine gave. Of two sets that tie, the one added first stays.
  void add(int size, std::span<const VariableSet> sets, std::span<const double> probabilities);

  [[nodiscard]] Variable variables() const { return static_cast<Variable>(variables_); }
  [[nodiscard]] double no_edge(Index x, Index y) const { return no_edge_[x * variables_ + y]; }
  [[nodiscard]] bool are_adjacent(Index x, Index y) const { return no_edge(x, y) <= threshold_; }

  /// The causal statements above the threshold, and those of kind no_edge for which a larger set
  /// says more than the pair alone. No more may be added.
  [[nodiscard]] std::vector<ScoredStatement> take_ranked();

 private:
  ScoredStatement& support_of(Statement statement);

  Index variables_;
  double threshold_;
  std::vector<double> no_edge_;
  std::vector<ScoredStatement> believed_;
  /// These are positions in that, from 1. Statements on a pair are so many that a matrix for each
  /// kind beats hashing.
  std::vector<std::uint32_t> place_by_pair_;
  std::unordered_map<std::uint64_t, std::uint32_t> place_by_key_;
};

/// Each set of one variable and `size - 1` of its neighbours, once; or the set of all variables, if
/// there are `size`. Refuses a graph in which they would be too many, before it lists any.
std::vector<VariableSet> sets_to_score(const StatementCollector& graph, int size);

}  // namespace quadrat::bccd
