#pragma once

#include <string>
#include <vector>

#include "core/bccd/parameters.hpp"

namespace quadrat::bccd {

/// Returns the parameters with the tiers and the forbidden and required edges of a knowledge file
/// of Tetrad, so that a result states them itself.
Parameters with_tetrad_knowledge(Parameters parameters, const std::string& path,
                                 const std::vector<std::string>& names);

}  // namespace quadrat::bccd
