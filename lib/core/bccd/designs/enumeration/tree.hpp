#pragma once

#include <cstdint>
#include <vector>

#include "core/bccd/designs/enumeration/classes.hpp"

namespace quadrat::bccd::enumeration {

/// The parts of Tables that the tuned paths follow.
struct Tree {
  std::vector<Elimination> eliminations;
  std::vector<Removal> removals;
  std::vector<TreeNode> nodes;
  std::vector<std::uint8_t> gains;
};

Tree tree_of(int size, const Classes& classes);

}  // namespace quadrat::bccd::enumeration
