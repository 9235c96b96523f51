#include "core/bccd/copula/effective_samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/base/portable_math.hpp"
#include "core/bccd/correlations.hpp"
#include "core/series/columns.hpp"

namespace quadrat::bccd {
namespace {

double sum_of_lagged_products(std::span<const double> series, Index lag) {
  return std::transform_reduce(series.begin() + lag, series.end(), series.begin(), 0.0);
}

double equivalent_autocorrelation(std::span<const double> centred, Index predictors,
                                  Index variables) {
  const auto rows = static_cast<double>(centred.size());
  const double squares = std::max(sum_of_lagged_products(centred, 0), kMinUnexplained);
  const double first = sum_of_lagged_products(centred, 1) / squares;
  // By Bartlett's formula, a sample autocorrelation has the variance inflation / rows.
  constexpr double kSquaredErrors = 4.5;
  if (square(first) * rows < kSquaredErrors + 2 * portable::log(static_cast<double>(variables)))
    return 0;
  double inflation = 1 + 2 * square(first);
  // Distant lags are sampled ever more thinly.
  for (Index lag = 2, step = 1; lag < std::ssize(centred) / 2; lag += step, step = 1 + lag / 8) {
    const double term = square(sum_of_lagged_products(centred, lag) / squares);
    if (term * rows > kSquaredErrors * inflation) inflation += 2 * static_cast<double>(step) * term;
  }
  const double found = std::max(std::sqrt((inflation - 1) / (inflation + 1)), std::abs(first));
  // The mean and each predictor absorb some of a slow wandering. This makes up for what they absorb
  // of most random walks.
  const double bias = square(found) * static_cast<double>(10 + 5 * predictors) / rows;
  return std::copysign(std::min(found + bias, 1 - 1 / rows), first);
}

void centre_groups(std::span<double> series, const RowList& starts) {
  for (std::size_t k = 0; k <= starts.size() && !starts.empty(); ++k) {
    const auto first = series.begin() + (k == 0 ? 0 : starts[k - 1]);
    const std::span group(first, k == starts.size() ? series.end() : series.begin() + starts[k]);
    const double mean = std::reduce(group.begin(), group.end()) / static_cast<double>(group.size());
    for (double& value : group) value -= mean;
  }
}

/// Returns the rows at which a discrete column changes, if the table is grouped by it.
RowList starts_of_groups(const Margin& margin, Index rows) {
  RowList starts;
  std::set<double> seen;
  double present = 0;
  Index tied = 0;
  for (const LatentCell& cell : margin.latent) {
    if (std::isinf(cell.low) && std::isinf(cell.high)) continue;
    if (tied++ > 0 && cell.low == present) continue;
    if (!seen.insert(cell.low).second) return {};
    if (tied > 1) starts.push_back(cell.row);
    present = cell.low;
  }
  return 2 * tied > rows && std::ssize(seen) <= kMaxCategories ? starts : RowList();
}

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

/// The steps at `group_starts`, which ascend, are no autocorrelation.
Residual residual_of(const Columns& columns, const Moments& moments, Variable x,
                     const RowList& group_starts) {
  const auto rows = static_cast<double>(columns.rows);
  const double least_statistic = portable::log(rows * static_cast<double>(columns.variables));
  Selection selection = forward_selection(moments, x, columns.rows, least_statistic);
  const auto own_autocorrelation = [&](Variable y) {
    return equivalent_autocorrelation(Prediction(moments, y, {}).residuals(columns, y), 0,
                                      columns.variables);
  };
  while (true) {
    const Prediction prediction(moments, x, selection.predictors);
    std::vector<double> series = prediction.residuals(columns, x);
    Residual found{
        std::min(sum_of_lagged_products(series, 0) / rows / square(prediction.deviation), 1.0),
        square(prediction.deviation / moments.deviations[x])};
    centre_groups(series, group_starts);
    found.autocorrelation = equivalent_autocorrelation(
        series, std::ssize(selection.predictors) + std::ssize(group_starts), columns.variables);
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

}  // namespace

void describe_residuals(const Columns& columns, const Moments& moments,
                        const std::vector<Margin>& margins, Correlations& data, int threads) {
  const bool has_latent_cells =
      std::ranges::any_of(margins, [](const Margin& margin) { return !margin.latent.empty(); });
  data.information.assign(columns.variables, 1);
  data.autocorrelation.assign(columns.variables, 0);
  std::set<std::int32_t> starts;
  for (Index x = 0; x < columns.variables; ++x) {
    const RowList own = starts_of_groups(margins[x], columns.rows);
    starts.insert(own.begin(), own.end());
    // A column that only steps would seem to follow anything that wanders.
    if (!own.empty()) data.autocorrelation[x] = 1 - 1 / static_cast<double>(columns.rows);
  }
  const RowList group_starts(starts.begin(), starts.end());
  for_each_item(columns.variables, threads, [&](int, Index x) {
    const Residual residual = residual_of(columns, moments, static_cast<Variable>(x), group_starts);
    if (data.autocorrelation[x] == 0) data.autocorrelation[x] = residual.autocorrelation;
    // A neighbour that is poorly known must not take all edges from a variable that is known well.
    // Beyond this bound it acts as a hidden variable.
    if (has_latent_cells)
      data.information[x] = std::max(residual.information, margins[x].known / 2);
    if (!margins[x].is_ranked) return;
    // Ranks add an error with a variance of about 1 / rows, which counts if little else is left
    // unexplained. The sample size then shrinks so that this error seldom makes an edge, but never
    // so far that a strong relation would be lost.
    constexpr double kMinRows = 30;
    const auto rows = static_cast<double>(columns.rows);
    const double inflation = 1 + 0.06 / (rows * square(residual.unexplained));
    data.information[x] /= std::sqrt(std::min(inflation, std::max(rows / kMinRows, 1.0)));
  });
  if (std::ranges::count(data.information, 1) < columns.variables ||
      std::ranges::count(data.autocorrelation, 0) < columns.variables - 1)
    return;
  data.information.clear();
  data.autocorrelation.clear();
}

}  // namespace quadrat::bccd
