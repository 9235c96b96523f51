#pragma once

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::bccd {

/// Factors a symmetric matrix a row at a time, so that a singular one tells where it is so.
class Cholesky {
 public:
  /// Does the part of the work on a coming row that needs only the present rows, from `first` on.
  void substitute(std::vector<double>& row, std::size_t first) const {
    for (std::size_t i = first; i < rows_.size(); ++i)
      row[i] = (row[i] - explained(rows_[i], row)) / rows_[i][i];
  }

  /// Takes a row up to the diagonal. Returns its pivot: the variance that the rows before leave
  /// unexplained. After one that is not positive, no more may be added.
  double add_row(std::vector<double> row, std::size_t substituted = 0) {
    substitute(row, substituted);
    const double pivot = row.back() - explained(row, row);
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
  static double explained(const std::vector<double>& done, const std::vector<double>& row) {
    return std::transform_reduce(done.begin(), done.end() - 1, row.begin(), 0.0);
  }

  std::vector<std::vector<double>> rows_;
};

}  // namespace quadrat::bccd
