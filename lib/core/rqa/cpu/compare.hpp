#pragma once

#include <span>

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"

namespace quadrat::rqa::cpu {

/// Fills `bits` with the cells of the tile.
void compare(const Criteria& criteria, const Tile& tile, BitMatrix& bits);
/// Applies one criterion to the tile that `bits` has.
void compare(const Criterion& criterion, BitMatrix& bits);

}  // namespace quadrat::rqa::cpu
