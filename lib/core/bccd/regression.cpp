#include "core/bccd/regression.hpp"

#include <cmath>

namespace quadrat::bccd {

void Matrix::gather(std::span<const double> matrix, Index size,
                    std::span<const Variable> variables) {
  resize(std::ssize(variables), std::ssize(variables));
  auto next = values_.begin();
  for (const Variable row : variables) {
    for (const Variable column : variables) *next++ = matrix[row * size + column];
  }
}

double Matrix::sweep(Index pivot) {
  double* const own = &values_[pivot * columns_];
  const double variance = std::abs(own[pivot]) > kMinUnexplained ? own[pivot] : kMinUnexplained;
  const double inverse = 1 / variance;
  for (Index i = 0; i < columns_; ++i) {
    if (i == pivot) continue;
    double* const row = &values_[i * columns_];
    const double weight = row[pivot] * inverse;
    for (Index j = 0; j < columns_; ++j) row[j] -= weight * own[j];
    row[pivot] = weight;
  }
  for (Index j = 0; j < columns_; ++j) own[j] *= inverse;
  own[pivot] = -inverse;
  return variance;
}

void ForwardRegression::start(std::span<const double> correlations, Index size, Variable target,
                              std::span<const Variable> candidates) {
  correlations_ = correlations;
  size_ = size;
  candidates_ = candidates;
  unexplained_ = 1;
  variances_.assign(candidates.size(), 1);
  covariances_.clear();
  for (const Variable x : candidates) covariances_.push_back(correlations[target * size + x]);
  factor_.clear();
}

void ForwardRegression::add(Index place) {
  const Index count = std::ssize(candidates_);
  const Index earlier = std::ssize(factor_);
  factor_.resize(earlier + count);
  double* const row = &factor_[earlier];
  for (Index j = 0; j < count; ++j)
    row[j] = correlations_[candidates_[place] * size_ + candidates_[j]];
  for (Index first = 0; first < earlier; first += count) {
    const double weight = factor_[first + place];
    for (Index j = 0; j < count; ++j) row[j] -= weight * factor_[first + j];
  }
  const double scale = 1 / std::sqrt(std::max(variances_[place], kMinUnexplained));
  const double explained = covariances_[place] * scale;
  for (Index j = 0; j < count; ++j) {
    row[j] *= scale;
    variances_[j] -= square(row[j]);
    covariances_[j] -= explained * row[j];
  }
  unexplained_ = std::max(unexplained_ - square(explained), kMinUnexplained);
}

}  // namespace quadrat::bccd
