#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/numbers.hpp"
#include "core/bccd/graph.hpp"

namespace quadrat::bccd {

/// What is left of a variance below this share is taken for the rounding of printed numbers.
inline constexpr double kMinUnexplained = 1e-10;

/// With more predictors than this, chance alone would explain much of a variable.
inline Index max_predictors(double samples) {
  return std::clamp<Index>(static_cast<Index>(samples / 5), 1, 32);
}

/// A small matrix that keeps its memory from one use to the next.
class Matrix {
 public:
  /// Leaves any values in it.
  void resize(Index rows, Index columns) {
    columns_ = columns;
    if (std::ssize(values_) < rows * columns) values_.resize(rows * columns);
  }
  /// Becomes the part of a square matrix that belongs to these variables.
  void gather(std::span<const double> matrix, Index size, std::span<const Variable> variables);

  double& operator()(Index i, Index j) { return values_[i * columns_ + j]; }
  double operator()(Index i, Index j) const { return values_[i * columns_ + j]; }

  /// Applies the sweep operator to a covariance matrix, and returns the pivot. Once some variables
  /// are swept, their own block is minus its inverse, the block beside it has the coefficients of
  /// the others on them, and the rest has the partial covariances. A second sweep undoes the first,
  /// but for the signs of that variable.
  double sweep(Index pivot);

 private:
  Index columns_ = 0;
  std::vector<double> values_;
};

/// Regresses one variable on more and more of some candidates, and keeps the partial correlations
/// of all the others. It is a Cholesky factorisation in which the caller chooses the pivots.
class ForwardRegression {
 public:
  /// The candidates must outlive the regression, and are afterwards known by their places.
  void start(std::span<const double> correlations, Index size, Variable target,
             std::span<const Variable> candidates);
  void add(Index place);

  [[nodiscard]] double unexplained() const { return unexplained_; }
  /// Returns the square of the partial correlation, or 0 for one that adds nothing new.
  [[nodiscard]] double share_explained_by(Index place) const {
    return variances_[place] > kMinUnexplained
               ? square(covariances_[place]) / (variances_[place] * unexplained_)
               : 0;
  }

 private:
  std::span<const double> correlations_;
  Index size_ = 0;
  std::span<const Variable> candidates_;
  double unexplained_ = 1;
  /// These two are partial, and the covariances are those with the target.
  std::vector<double> variances_;
  std::vector<double> covariances_;
  /// Has a row for each step.
  std::vector<double> factor_;
};

}  // namespace quadrat::bccd
