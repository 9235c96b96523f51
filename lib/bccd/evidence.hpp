#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/index.hpp"
#include "bccd/statement.hpp"

namespace quadrat::bccd {

/// A statement with the greatest probability that any set gave it.
struct Supported {
  Statement statement;
  double probability = 0;
  VariableSet set = kEmptySet;

  bool operator==(const Supported&) const = default;
};

/// Puts the most probable first. Those that agree to 12 decimals go by kind, then by variable.
void rank(std::vector<Supported>& statements);

/// What the sets that have been scored say.
class Evidence {
 public:
  Evidence(Index variables, double threshold);

  /// Takes what an engine gave. Of two sets that tie, the one added first stays.
  void add(int size, std::span<const VariableSet> sets, std::span<const double> probabilities);

  [[nodiscard]] Variable variables() const { return static_cast<Variable>(variables_); }
  /// For x < y.
  [[nodiscard]] double no_edge(Index x, Index y) const { return no_edge_[x * variables_ + y]; }
  [[nodiscard]] bool are_adjacent(Index x, Index y) const { return no_edge(x, y) <= threshold_; }

  /// The causal statements above the threshold, and those of kind no_edge for which a larger set
  /// says more than the pair alone. No more may be added.
  [[nodiscard]] std::vector<Supported> take_ranked();

 private:
  Supported& support_of(Statement statement);

  Index variables_;
  double threshold_;
  std::vector<double> no_edge_;
  std::vector<Supported> believed_;
  /// Positions in that, from 1. Statements on a pair are so many that a matrix for each kind beats
  /// hashing.
  std::vector<std::uint32_t> place_by_pair_;
  std::unordered_map<std::uint64_t, std::uint32_t> place_by_key_;
};

}  // namespace quadrat::bccd
