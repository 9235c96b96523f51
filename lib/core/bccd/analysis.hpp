#pragma once

#include "core/base/cost.hpp"
#include "core/bccd/result.hpp"

namespace quadrat::bccd {

/// Finds a causal graph over the columns of a table.
Result analyse(const Data& data, const Parameters& parameters, Context& context);

/// Finds what the data say, before any knowledge.
PartialResult compute(Problem problem, Context& context);

/// It assumes a sparse graph. A dense one takes far longer, which only the search can tell.
Cost estimate(DataSize size, const Parameters& parameters);

}  // namespace quadrat::bccd
