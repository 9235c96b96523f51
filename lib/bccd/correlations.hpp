#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"

namespace quadrat::bccd {

inline constexpr Index kMostVariables = 4096;
/// Any two variables are collinear in fewer.
inline constexpr Index kLeastSamples = 3;

/// All that the method takes from the data.
struct Correlations {
  [[nodiscard]] Index size() const { return std::ssize(names); }
  [[nodiscard]] double at(Index i, Index j) const { return matrix[i * size() + j]; }

  std::vector<std::string> names;
  std::vector<double> matrix;
  Index samples = 0;
  /// For a missing value.
  Index dropped_rows = 0;
};

/// Of the complete rows. Each entry has the same bits wherever its columns stand. Refuses columns
/// that are constant, collinear or of one name.
Correlations correlations_of(const TableSource& table, int threads);

/// From a correlation or covariance matrix, with the same refusals. If it must be singular for lack
/// of samples, it may miss being semidefinite by what the prior's scale makes up for.
Correlations given_correlations(const TableSource& matrix, Index samples, double prior_scale);

}  // namespace quadrat::bccd
