#pragma once

#include <vector>

#include "bccd/evidence.hpp"

namespace quadrat::bccd {

/// Each set of one variable and `size - 1` of its neighbours, once; or the set of all variables, if
/// there are `size`. Refuses a graph in which they would be too many, before it lists any.
std::vector<VariableSet> sets_to_score(const Evidence& graph, int size);

}  // namespace quadrat::bccd
