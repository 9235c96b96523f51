#pragma once

#include <cstdint>
#include <vector>

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"

/// Most cells are far from the radius, so a rough distance decides them: one in float32, with fused
/// operations, and for the Euclidean metric as |a|² + |b|² - 2 a·b, which makes a tile a matrix
/// product. A bound on its error tells which words need the arithmetic of Comparison after all.
namespace quadrat::rqa::cpu {

struct Undecided {
  struct Place {
    std::int32_t row;
    std::int32_t word;
  };

  std::vector<Place> words;
  /// If the screen is of no use for the tile: beside a gap or a spike, or where distances tie.
  bool all = false;
};

/// Fills `bits`, which has its shape. Only the words in doubt may be wrong.
Undecided screen(const Criterion& criterion, BitMatrix& bits);

}  // namespace quadrat::rqa::cpu
