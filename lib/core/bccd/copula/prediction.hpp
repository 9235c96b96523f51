#pragma once

#include <span>
#include <vector>

#include "core/bccd/moments.hpp"
#include "core/bccd/regression.hpp"

namespace quadrat::bccd {

/// The linear prediction of one variable from some others.
struct Prediction {
  Prediction() = default;
  Prediction(const Moments& moments, Variable target, Variables chosen);

  [[nodiscard]] double at(const Columns& columns, Index row) const {
    double sum = intercept;
    for (std::size_t k = 0; k < predictors.size(); ++k)
      sum += weights[k] * columns[predictors[k]][row];
    return sum;
  }
  [[nodiscard]] std::vector<double> residuals(const Columns& columns, Variable target) const;

  Variables predictors;
  std::vector<double> weights;
  double intercept = 0;
  /// This is the standard deviation of the residual.
  double deviation = 1;
};

struct Selection {
  Variables predictors;
  /// Each has explained this share of what those before it had left.
  std::vector<double> shares;
};

/// Takes the best predictor while its likelihood ratio statistic exceeds `least_statistic`.
Selection forward_selection(const Moments& moments, Variable target, Index rows,
                            double least_statistic);

}  // namespace quadrat::bccd
