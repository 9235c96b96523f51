#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/bccd/parameters.hpp"
#include "core/device/context.hpp"
#include "core/series/table.hpp"

namespace quadrat::bccd {

inline constexpr Index kMaxVariables = 4096;

/// By Bartlett's formula, the correlation of two autoregressive series with these coefficients has
/// this many times the variance that independent rows would give it.
inline double variance_inflation(double one, double other) {
  const double product = std::max(one * other, 0.0);
  return (1 + product) / (1 - product);
}

/// All that the method takes from the data.
struct Correlations {
  [[nodiscard]] Index size() const { return std::ssize(names); }
  [[nodiscard]] double at(Index i, Index j) const { return matrix[i * size() + j]; }

  /// Returns how many complete and independent rows would say as much about this pair.
  [[nodiscard]] double effective_samples(Index i, Index j) const {
    if (information.empty()) return static_cast<double>(samples);
    const double complete = static_cast<double>(samples) * information[i] * information[j];
    return std::max(complete / variance_inflation(autocorrelation[i], autocorrelation[j]), 2.0);
  }
  /// Returns the value that a tenth of the pairs exceed.
  [[nodiscard]] double usual_effective_samples() const;
  [[nodiscard]] Correlations in_order(std::span<const Variable> order, int threads) const;

  std::vector<std::string> names;
  std::vector<double> matrix;
  Index samples = 0;
  /// This counts the rows that were dropped for a missing value.
  Index dropped_rows = 0;
  /// These two describe each variable's residual given the others, and are empty if the rows count
  /// in full. The first is the share of its variance that ties and missing values leave known.
  std::vector<double> information;
  std::vector<double> autocorrelation;
};

/// Returns the columns by how strongly they correlate with the others, which their order and their
/// scale cannot change, and then by name.
std::vector<Variable> canonical_order(const Correlations& data);

/// Returns the correlations of the complete rows. Each entry has the same bits wherever its columns
/// stand. Refuses columns that are constant, collinear or of one name.
Correlations correlations_of(const TableView& table, const Context& context);

/// Turns the lower triangle of a covariance matrix into a whole correlation matrix.
std::vector<double> normalised(std::vector<double> covariances, Index size);

/// Takes them from a correlation or covariance matrix, with the same refusals. If it must be
/// singular for lack of samples, it may miss being semidefinite by what the prior's scale makes up
/// for.
Correlations given_correlations(const TableView& matrix, Index samples, double prior_scale,
                                int threads);

}  // namespace quadrat::bccd
