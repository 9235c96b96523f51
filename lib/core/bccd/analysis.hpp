#pragma once

#include "core/base/cost.hpp"
#include "core/bccd/result.hpp"

namespace quadrat::bccd {

/// Finds a causal graph over the columns of a table.
Result analyse(const Data& data, const Parameters& parameters, Context& context);

/// Starts from the complete graph, and scores ever larger sets around each variable. Edges go only
/// once a size is done, and ties are settled by the data and the names, so the order of the columns
/// makes no difference.
PartialResult compute(const Problem& problem, Context& context);

/// It assumes a sparse graph. A dense one has far more sets, which only the search can tell.
Cost estimate(DataSize size, const Parameters& parameters);

}  // namespace quadrat::bccd
