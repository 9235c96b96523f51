#pragma once

#include <vector>

#include "core/bccd/collector.hpp"

namespace quadrat::bccd {

/// Each set of one variable and `size - 1` of its neighbours, once; or the set of all variables, if
/// there are `size`. Refuses a graph in which they would be too many, before it lists any.
std::vector<VariableSet> sets_to_score(const StatementCollector& graph, int size);

}  // namespace quadrat::bccd
