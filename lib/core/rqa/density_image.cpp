#include "core/rqa/density_image.hpp"

#include <algorithm>
#include <functional>

namespace quadrat::rqa {

DensityImage::DensityImage(Shape shape, Index most_pixels) {
  if (most_pixels == 0) return;
  cell = ceil_div(std::max(shape.rows, shape.columns), most_pixels);
  height = ceil_div(shape.rows, cell);
  width = ceil_div(shape.columns, cell);
  points.resize(height * width);
}

void DensityImage::add(const Tile& tile, std::span<const Index> tile_points) {
  const Range rows = pixels_of(tile.rows, cell);
  const Range columns = pixels_of(tile.columns, cell);
  auto count = tile_points.begin();
  for (Index row = rows.begin; row < rows.end; ++row) {
    for (Index column = columns.begin; column < columns.end; ++column, ++count) {
      points[row * width + column] += *count;
      if (tile.has_mirror()) points[column * width + row] += *count;
    }
  }
}

void DensityImage::add(const DensityImage& other) {
  std::ranges::transform(points, other.points, points.begin(), std::plus());
}

}  // namespace quadrat::rqa
