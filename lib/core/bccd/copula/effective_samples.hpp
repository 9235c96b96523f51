#pragma once

#include <vector>

#include "core/bccd/copula/margins.hpp"
#include "core/bccd/copula/prediction.hpp"
#include "core/bccd/correlations.hpp"

namespace quadrat::bccd {

/// Fills in the information and the autocorrelation, from which each pair's effective sample size
/// follows. They describe the residuals, which are what a test of independence sees, so a table
/// that is merely sorted by one column keeps its sample size. The latent cells must hold their
/// means.
void describe_residuals(const Columns& columns, const Moments& moments,
                        const std::vector<Margin>& margins, Correlations& data, int threads);

}  // namespace quadrat::bccd
