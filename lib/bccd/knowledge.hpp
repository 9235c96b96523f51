#pragma once

#include <string>
#include <vector>

#include "bccd/statement.hpp"

namespace quadrat {
class Options;
}

namespace quadrat::bccd {

/// What the user knows, each as a list of A:B between commas. A * stands for any variable.
struct Knowledge {
  std::string causes;
  std::string not_causes;
};

void declare(Options& options, Knowledge& knowledge);

/// Refuses unknown names, and statements that contradict each other.
std::vector<Statement> statements_of(const Knowledge& knowledge,
                                     const std::vector<std::string>& names);

}  // namespace quadrat::bccd
