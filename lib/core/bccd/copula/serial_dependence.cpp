#include "core/bccd/copula/serial_dependence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/portable_math.hpp"
#include "core/bccd/correlations.hpp"

namespace quadrat::bccd {
namespace {

double sum_of_lagged_products(std::span<const double> series, Index lag) {
  return std::transform_reduce(series.begin() + lag, series.end(), series.begin(), 0.0);
}

double equivalent_autocorrelation(std::span<const double> centred, Index predictors) {
  const auto rows = static_cast<double>(centred.size());
  const double squares = std::max(sum_of_lagged_products(centred, 0), kMinUnexplained);
  const double first = sum_of_lagged_products(centred, 1) / squares;
  // By Bartlett's formula, a sample autocorrelation has the variance inflation / rows.
  constexpr double kSquaredErrors = 9;
  if (square(first) * rows < kSquaredErrors) return 0;
  double inflation = 1 + 2 * square(first);
  // Distant lags are sampled ever more thinly.
  for (Index lag = 2, step = 1; lag < std::ssize(centred) / 2; lag += step, step = 1 + lag / 8) {
    const double term = square(sum_of_lagged_products(centred, lag) / squares);
    if (term * rows > kSquaredErrors / 2 * inflation)
      inflation += 2 * static_cast<double>(step) * term;
  }
  const double found = std::max(std::sqrt((inflation - 1) / (inflation + 1)), std::abs(first));
  // The mean and each predictor absorb some of a slow wandering. This makes up for what they absorb
  // of most random walks.
  const double bias = square(found) * static_cast<double>(10 + 5 * predictors) / rows;
  return std::copysign(std::min(found + bias, 1 - 1 / rows), first);
}

}  // namespace

Residual residual_of(const Columns& columns, const Moments& moments, Variable x) {
  const auto rows = static_cast<double>(columns.rows);
  const double least_statistic = portable::log(rows * static_cast<double>(columns.variables));
  Selection selection = forward_selection(moments, x, columns.rows, least_statistic);
  const auto own_autocorrelation = [&](Variable y) {
    return equivalent_autocorrelation(Prediction(moments, y, {}).residuals(columns, y), 0);
  };
  while (true) {
    const Prediction prediction(moments, x, selection.predictors);
    const std::vector<double> series = prediction.residuals(columns, x);
    const Residual found{
        std::min(sum_of_lagged_products(series, 0) / rows / square(prediction.deviation), 1.0),
        square(prediction.deviation / moments.deviations[x]),
        equivalent_autocorrelation(series, std::ssize(selection.predictors))};
    if (found.autocorrelation == 0 || selection.predictors.empty()) return found;
    // Series that wander predict each other by chance, which would hide how much they wander.
    const double statistic =
        -rows * portable::log(std::max(1 - selection.shares.back(), kMinUnexplained));
    if (statistic >
        least_statistic * variance_inflation(found.autocorrelation,
                                             own_autocorrelation(selection.predictors.back())))
      return found;
    selection.predictors.pop_back();
    selection.shares.pop_back();
  }
}

}  // namespace quadrat::bccd
