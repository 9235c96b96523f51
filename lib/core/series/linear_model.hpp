#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/series/random.hpp"

namespace quadrat {

/// A random acyclic graph, in which each variable is a weighted sum of its parents plus N(0, 1).
/// The observed variables have the lowest numbers, which say nothing about the causal order.
class LinearModel {
 public:
  struct Edge {
    Index from;
    Index to;
    /// Its size is from 0.3 to 1, with either sign.
    double weight;
  };

  /// `degree` is the mean number of edges at a variable, and `hidden` a share of all variables.
  LinearModel(Index observed, double degree, double hidden, Random& random);

  /// Each comes after all those that lead to its `from`.
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  /// Fills whole rows of the observed variables.
  void sample(std::span<double> rows, Random& random) const;

 private:
  Index observed_;
  Index variables_;
  std::vector<Edge> edges_;
};

}  // namespace quadrat
