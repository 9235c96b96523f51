#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rqa/bit_matrix.hpp"
#include "rqa/comparison.hpp"

/// Most cells are far from the radius, so a rough distance decides them: one in float32, with fused
/// operations, and for the Euclidean metric as |a|² + |b|² - 2 a·b, which makes a tile a matrix
/// product. A bound on its error tells which words need the arithmetic of Comparison after all.
namespace quadrat::rqa::cpu {

struct Doubts {
  struct Place {
    std::int32_t layer;
    std::int32_t row;
    std::int32_t word;
  };

  std::vector<Place> words;
  /// If the screen is of no use for the tile: beside a gap or a spike, or where distances tie.
  bool all = false;
};

/// Fills the layers, which have their shape. Only the words in doubt may be wrong.
Doubts screen(const Criterion& criterion, std::span<BitMatrix> layers);

}  // namespace quadrat::rqa::cpu
