#pragma once

#include <vector>

#include "core/rqa/bit_matrix.hpp"

namespace quadrat::rqa::cpu {

/// The recurrent points in each pixel of `cell` by `cell` cells that the tile touches, row by row.
void count_points(const BitMatrix& bits, Index cell, std::vector<Index>& points);

}  // namespace quadrat::rqa::cpu
