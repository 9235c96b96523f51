#pragma once

#include "core/bccd/copula/prediction.hpp"

namespace quadrat::bccd {

/// Describes what the other variables leave unexplained of one.
struct Residual {
  /// This is the share of its variance that is known in spite of ties and missing values.
  double information;
  /// This is its share of the variable's variance.
  double unexplained;
  /// This is the coefficient of the autoregression of order 1 whose squared autocorrelations have
  /// the same sum, or 0 if chance explains them.
  double autocorrelation;
};

/// The latent cells must hold their means. The residual is what a test of independence sees, so a
/// table that is merely sorted by one column keeps its sample size.
Residual residual_of(const Columns& columns, const Moments& moments, Variable x);

}  // namespace quadrat::bccd
