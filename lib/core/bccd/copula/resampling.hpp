#pragma once

#include <vector>

#include "core/bccd/copula/imputation.hpp"
#include "core/bccd/correlations.hpp"

namespace quadrat::bccd {

/// Refuses more resamples than fit into memory.
void require_room_for_resamples(Index count, Index variables);

/// Returns the correlation matrices of bootstrap resamples, one after another. Rows that resemble
/// their neighbours are drawn in blocks, and the resamples are spread over several imputations.
std::vector<double> resampled_correlations(const Columns& columns, Imputation& imputation,
                                           const Correlations& data, Index count,
                                           const Device& device);

}  // namespace quadrat::bccd
