#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/series/random.hpp"

namespace quadrat {

/// An acyclic graph, in which each variable is a weighted sum of its parents plus normal noise.
/// The observed variables have the lowest numbers, which say nothing about the causal order.
class LinearModel {
 public:
  struct Edge {
    Index from;
    Index to;
    double weight;
  };

  /// Draws a graph. `degree` is the mean number of edges at a variable, and `hidden` a share of all
  /// variables. The weights are from 0.3 to 1 with either sign, and the noise has the variance 1.
  LinearModel(Index observed, double degree, double hidden, Random& random);
  /// Takes a square matrix with the weight of each edge from a row to a column, and the variances
  /// of the noise on its diagonal. It draws which variables are observed.
  LinearModel(std::span<const double> network, Index observed, Random& random);

  /// Each comes after all those that lead to its `from`.
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  /// Fills whole rows of the observed variables.
  void sample(std::span<double> rows, Random& random) const;

 private:
  Index observed_;
  Index variables_;
  std::vector<Edge> edges_;
  std::vector<double> deviations_;
};

}  // namespace quadrat
