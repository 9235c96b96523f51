#include "core/rqa/tiling.hpp"

#include <cmath>

namespace quadrat::rqa {

Tile region_of(Shard shard, Shape shape) {
  if (!shape.is_symmetric)
    return {part_of({0, shape.rows}, shard.index, shard.count), {0, shape.columns}, false};
  const auto first_row = [&](Index index) {
    const double area_below =
        static_cast<double>(shard.count - index) / static_cast<double>(shard.count);
    return shape.rows - std::llround(static_cast<double>(shape.rows) * std::sqrt(area_below));
  };
  return {{first_row(shard.index), first_row(shard.index + 1)},
          {first_row(shard.index), shape.columns}};
}

Tiling::Tiling(const Tile& region, Index edge, bool upper_only)
    : region_(region), edge_(edge), is_triangle_(upper_only && region.is_symmetric) {
  for (Index tile_row = 0; tile_row < ceil_div(region.rows.size(), edge); ++tile_row) {
    const Tile first = first_tile(tile_row);
    tiles_before_.push_back(size() + 1 + ceil_div(region.columns.end - first.columns.end, edge));
    cells_ += first.rows.size() * (region.columns.end - first.columns.begin);
  }
}

Tile Tiling::first_tile(Index tile_row) const {
  const Index top = region_.rows.begin + tile_row * edge_;
  const Range rows = overlap(region_.rows, {top, top + edge_});
  const Index left = region_.columns.begin;
  return {rows, is_triangle_ ? rows : overlap(region_.columns, {left, left + edge_}),
          region_.is_symmetric};
}

Tile Tiling::operator[](Index number) const {
  const Index tile_row =
      std::ranges::upper_bound(tiles_before_, number) - tiles_before_.begin() - 1;
  const Index position = number - tiles_before_[tile_row];
  Tile tile = first_tile(tile_row);
  const Index left = tile.columns.end + (position - 1) * edge_;
  if (position > 0) tile.columns = overlap(region_.columns, {left, left + edge_});
  return tile;
}

}  // namespace quadrat::rqa
