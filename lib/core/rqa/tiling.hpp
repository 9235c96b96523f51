#pragma once

#include <algorithm>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/shard.hpp"
#include "core/rqa/parameters.hpp"

/// Of a symmetric matrix only the upper triangle is visited. There column j of the whole matrix is
/// a path that runs down to the main diagonal and on along row j. Both these paths and the
/// diagonals meet the tiles in reading order, which makes reading order the order of joining.
namespace quadrat::rqa {

struct Shape {
  /// Counts the cells where column - row is `offset`.
  [[nodiscard]] Index cells_on_diagonal(Index offset) const {
    return std::max<Index>(0, overlap({0, rows}, {-offset, columns - offset}).size());
  }

  Index rows = 0;
  Index columns = 0;
  /// Then only the upper triangle is visited.
  bool is_symmetric = true;

  bool operator==(const Shape&) const = default;
};

struct Tile {
  Range rows;
  Range columns;
  bool is_symmetric = true;

  /// Returns whether it also stands for a tile below the main diagonal.
  [[nodiscard]] bool has_mirror() const { return is_symmetric && rows != columns; }
  [[nodiscard]] Index cells() const { return rows.size() * columns.size(); }

  /// The values of column - row that occur in the tile; in a symmetric matrix, from `theiler` on.
  [[nodiscard]] Range diagonals(Index theiler) const {
    const Range all = diagonals_of(rows, columns);
    return {is_symmetric ? std::clamp(theiler, all.begin, all.end) : all.begin, all.end};
  }
};

/// The rows of a shard, from its first column on: bands of equal area in what is visited. They
/// depend on no tile size, so each shard may run on another device.
Tile region_of(Shard shard, Shape shape);

/// The tiles of a region, in reading order. They are computed on demand: there may be billions.
class Tiling {
 public:
  /// With `upper_only`, each row of a symmetric matrix's tiles begins at the main diagonal.
  Tiling(const Tile& region, Index edge, bool upper_only);

  [[nodiscard]] Index size() const { return tiles_before_.back(); }
  [[nodiscard]] Index cells() const { return cells_; }
  [[nodiscard]] Tile operator[](Index number) const;

 private:
  [[nodiscard]] Tile first_tile(Index tile_row) const;

  Tile region_;
  Index edge_;
  bool is_triangle_;
  std::vector<Index> tiles_before_{0};
  Index cells_ = 0;
};

}  // namespace quadrat::rqa
