#pragma once

#include <string>
#include <vector>

#include "core/bccd/parameters.hpp"
#include "core/device/context.hpp"
#include "core/series/table.hpp"

namespace quadrat::bccd {

inline constexpr Index kMaxVariables = 4096;

/// All that the method takes from the data.
struct Correlations {
  [[nodiscard]] Index size() const { return std::ssize(names); }
  [[nodiscard]] double at(Index i, Index j) const { return matrix[i * size() + j]; }

  std::vector<std::string> names;
  std::vector<double> matrix;
  Index samples = 0;
  /// This counts the rows that were dropped for a missing value.
  Index dropped_rows = 0;
};

/// Returns the correlations of the complete rows. Each entry has the same bits wherever its columns
/// stand. Refuses columns that are constant, collinear or of one name.
Correlations correlations_of(const TableView& table, const Context& context);

/// Takes them from a correlation or covariance matrix, with the same refusals. If it must be
/// singular for lack of samples, it may miss being semidefinite by what the prior's scale makes up
/// for.
Correlations given_correlations(const TableView& matrix, Index samples, double prior_scale);

}  // namespace quadrat::bccd
