#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/rqa/tiling.hpp"

namespace quadrat::rqa {

/// A recurrence plot of bounded size: the recurrent points in each square of `cell` by `cell`
/// cells. The squares of the last row and column may be cut short.
struct DensityImage {
  DensityImage() = default;
  DensityImage(Shape shape, Index most_pixels);

  [[nodiscard]] bool empty() const { return points.empty(); }

  /// Adds the points of a tile, given for each pixel that it touches, and those of any mirror
  /// image.
  void add(const Tile& tile, std::span<const Index> tile_points);
  void add(const DensityImage& other);

  bool operator==(const DensityImage&) const = default;

  Index cell = 0;
  Index height = 0;
  Index width = 0;
  std::vector<Index> points;
};

/// The pixels that these rows or columns touch.
constexpr Range pixels_of(Range cells, Index cell) {
  return {cells.begin / cell, ceil_div(cells.end, cell)};
}

}  // namespace quadrat::rqa
