#include "core/bccd/copula/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/base/portable_math.hpp"

namespace quadrat::bccd {

Prediction::Prediction(const Moments& moments, Variable target, Variables chosen)
    : predictors(std::move(chosen)), intercept(moments.means[target]) {
  const Index last = std::ssize(predictors);
  Variables all = predictors;
  all.push_back(target);
  Matrix swept;
  swept.gather(moments.correlations, std::ssize(moments.means), all);
  for (Index i = 0; i < last; ++i) swept.sweep(i);
  for (Index i = 0; i < last; ++i) {
    weights.push_back(swept(i, last) * moments.deviations[target] / moments.deviations[all[i]]);
    intercept -= weights.back() * moments.means[all[i]];
  }
  deviation = moments.deviations[target] * std::sqrt(std::max(swept(last, last), kMinUnexplained));
}

std::vector<double> Prediction::residuals(const Columns& columns, Variable target) const {
  std::vector<double> left(columns[target].begin(), columns[target].end());
  for (double& value : left) value -= intercept;
  for (std::size_t k = 0; k < predictors.size(); ++k) {
    const std::span values = columns[predictors[k]];
    for (Index row = 0; row < columns.rows; ++row) left[row] -= weights[k] * values[row];
  }
  return left;
}

Selection forward_selection(const Moments& moments, Variable target, Index rows,
                            double least_statistic) {
  const double least_share = 1 - portable::exp(-least_statistic / static_cast<double>(rows));
  Variables all(moments.means.size());
  std::iota(all.begin(), all.end(), Variable{0});
  ForwardRegression regression;
  regression.start(moments.correlations, std::ssize(all), target, all);
  const auto share_of = [&](Variable x) {
    return x == target ? 0 : regression.share_explained_by(x);
  };
  Selection selection;
  while (std::ssize(selection.predictors) < max_predictors(static_cast<double>(rows))) {
    const Variable best = std::ranges::max(all, {}, share_of);
    if (share_of(best) <= least_share) break;
    selection.predictors.push_back(best);
    selection.shares.push_back(share_of(best));
    regression.add(best);
  }
  return selection;
}

}  // namespace quadrat::bccd
