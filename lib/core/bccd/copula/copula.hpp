#pragma once

#include <vector>

#include "core/bccd/correlations.hpp"

namespace quadrat::bccd {

struct CopulaEstimate {
  Correlations data;
  /// Has a correlation matrix for each resample of the bootstrap, one after another.
  std::vector<double> resamples;
};

/// Estimates the correlations of a Gaussian copula from all rows, on the context's device. Each
/// column is taken for an increasing function of a normal variable, as in R. Cui, P. Groot and
/// T. Heskes, "Copula PC Algorithm for Causal Discovery from Mixed Data".
CopulaEstimate estimate_copula(const TableView& table, const Parameters& parameters,
                               const Context& context);

}  // namespace quadrat::bccd
