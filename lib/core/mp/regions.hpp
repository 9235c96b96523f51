#pragma once

#include <vector>

#include "core/base/shard.hpp"
#include "core/mp/problem.hpp"

/// The ways to divide the distance matrix. A self-join visits only the cells right of the
/// exclusion zone, each of which serves its row and its column.
namespace quadrat::mp {

/// The cells of a rectangle whose column - row is in a range.
struct Strip {
  Range rows;
  Range columns;
  Range diagonals;

  /// Returns the same cells, without the rows, columns and diagonals that have none.
  [[nodiscard]] Strip trimmed() const;
  [[nodiscard]] Index cells() const;
  [[nodiscard]] Strip transposed() const {
    return {columns, rows, {1 - diagonals.end, 1 - diagonals.begin}};
  }
};

/// Holds what is computed from one stretch of each series.
struct Region {
  Range rows;
  Range columns;
  /// They ascend, and do not touch.
  std::vector<Range> diagonals;

  [[nodiscard]] Index cells() const;
  /// Returns the same cells, with the rows and the columns counted from these.
  [[nodiscard]] Region relative_to(Index first_row, Index first_column) const;
  /// Returns those of its cells that lie in the strip.
  [[nodiscard]] Region within(const Strip& bounds) const;
};

/// The matrix as a grid of nearly square blocks, with at least as many halves of blocks as shards.
/// The shards take equal areas of them in reading order, cutting blocks along diagonals. For a
/// square number of shards of a self-join, each is one of the thesis's triangular tiles.
class Grid {
 public:
  struct Piece {
    Index block_row;
    Index block_column;
    Region region;
  };

  Grid(const Problem& problem, Index shards);

  [[nodiscard]] Index block_rows() const { return block_rows_; }
  [[nodiscard]] Index block_columns() const { return block_columns_; }
  [[nodiscard]] Range rows_of(Index block_row) const;
  [[nodiscard]] Range columns_of(Index block_column) const;
  [[nodiscard]] std::vector<Piece> pieces_of(Index shard) const;

 private:
  Region whole_;
  bool is_triangle_;
  Index shards_;
  Index block_rows_;
  Index block_columns_;
};

/// Appends the parts of the ranges that lie within the bounds.
void add_overlaps(const std::vector<Range>& ranges, Range bounds, std::vector<Range>& overlaps);

/// All cells to visit. Under --fraction, a seeded choice of diagonals; a larger share includes a
/// smaller.
Region whole_region(const Problem& problem);

/// Of twice as many equally wide bands of diagonals as shards, the two that are as far from either
/// end. In a triangle, a long band and a short one.
Region paired_bands(const Problem& problem, Shard shard);

}  // namespace quadrat::mp
