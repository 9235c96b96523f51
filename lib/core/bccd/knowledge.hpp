#pragma once

#include <string>
#include <vector>

#include "core/bccd/parameters.hpp"

namespace quadrat::bccd {

/// Returns what the user knows. Refuses unknown names, and statements that contradict each other.
std::vector<Statement> knowledge_of(const Parameters& parameters,
                                    const std::vector<std::string>& names);

}  // namespace quadrat::bccd
