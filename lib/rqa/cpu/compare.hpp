#pragma once

#include <span>

#include "rqa/bit_matrix.hpp"
#include "rqa/comparison.hpp"

namespace quadrat::rqa::cpu {

/// Fills each layer with the cells of the tile.
void compare(const Criteria& criteria, const Tile& tile, std::span<BitMatrix> layers);
/// Applies one criterion to the tile that the layers have.
void compare(const Criterion& criterion, std::span<BitMatrix> layers);

}  // namespace quadrat::rqa::cpu
