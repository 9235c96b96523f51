#pragma once

#include <vector>

#include "core/mp/screen.hpp"

namespace quadrat::mp {

/// Divides the rows and the columns of a region by whether pruning pays for them. A cell is left to
/// the lower bound if both its row and its column are, and is otherwise computed.
struct Division {
  /// All of them ascend.
  struct Ranges {
    std::vector<Range> pruned;
    std::vector<Range> dense;
  };

  Ranges rows;
  Ranges columns;
  PrunedBlocks blocks;
};

/// Tries each block against a sample of the other side's, with the bounds as they stand. If it is
/// forced, it prunes wherever it can.
Division divide(const FloatSide& rows, const FloatSide& columns, const Screen::Properties& costs,
                bool is_forced, int threads);

}  // namespace quadrat::mp
