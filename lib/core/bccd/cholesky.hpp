#pragma once

#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::bccd {

/// Factors a symmetric matrix a row at a time, so that a singular one tells where it is so.
class Cholesky {
 public:
  /// Takes a row up to the diagonal. Returns its pivot: the variance that the rows before leave
  /// unexplained. After one that is not positive, no more may be added.
  double add_row(std::span<const double> given) {
    std::vector<double> row(given.begin(), given.end());
    const auto explained = [&](const std::vector<double>& other) {
      return std::transform_reduce(other.begin(), other.end() - 1, row.begin(), 0.0);
    };
    for (std::size_t i = 0; i < rows_.size(); ++i)
      row[i] = (row[i] - explained(rows_[i])) / rows_[i][i];
    const double pivot = row.back() - explained(row);
    row.back() = std::sqrt(pivot);
    rows_.push_back(std::move(row));
    return pivot;
  }

  /// The coefficients of the last variable's regression on the others.
  [[nodiscard]] std::vector<double> regression() const {
    std::vector<double> weights(rows_.back().begin(), rows_.back().end() - 1);
    for (Index i = std::ssize(weights) - 1; i >= 0; --i) {
      weights[i] /= rows_[i][i];
      for (Index j = 0; j < i; ++j) weights[j] -= weights[i] * rows_[i][j];
    }
    return weights;
  }

 private:
  std::vector<std::vector<double>> rows_;
};

}  // namespace quadrat::bccd
