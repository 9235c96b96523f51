#pragma once

#include <cstdint>
#include <vector>

#include "core/rqa/adjacency.hpp"
#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/diagonal_lines.hpp"

namespace quadrat::rqa::cpu {

/// Fills `bits` with the cells of the tile.
void compare(const Criteria& criteria, const Tile& tile, BitMatrix& bits);
/// Applies one criterion to the tile that `bits` has.
void compare(const Criterion& criterion, BitMatrix& bits);

/// This is how much of a track is written into a strip at a time: a cache line.
inline constexpr Index kWordsAtOnce = 8;

/// One thread's counts and scratch memory, for tiles up to a given edge.
struct RunWorkspace {
  explicit RunWorkspace(Index edge);

  /// The runs inside the tiles so far, by length.
  std::vector<Index> diagonal;
  std::vector<Index> vertical;
  std::vector<Index> white;

  /// The words from the start of one scratch track to the next.
  Index pitch;
  /// A strip of columns or diagonals, turned into rows.
  std::vector<Word> strip;
  std::vector<Word> edges;
  std::vector<Word> coloured;
  std::vector<Word> eroded;
  std::vector<std::uint32_t> positions;
};

/// Counts the runs inside the tile, and fills the border, which must have the tile's shape.
void find_runs(const BitMatrix& bits, RunWorkspace& workspace, TileBorder& border);

/// The recurrent points in each pixel of `cell` by `cell` cells that the tile touches, row by row.
void count_points(const BitMatrix& bits, Index cell, std::vector<Index>& points);

/// Adds to both nodes of each edge between two blocks, from the first to a later node.
void count_common_neighbours(const Adjacency& adjacency, Index first_block, Index second_block,
                             std::span<EdgeSums> sums);

/// The samples of this many diagonal lines stay in the first cache while they are walked.
inline constexpr Index kLinesAtOnce = 64;

/// Walks the diagonal lines that begin in these cells, and adds them. It overwrites the list.
void walk_diagonals(const Criteria& criteria, std::span<DiagonalLines::Line> starts,
                    DiagonalLines& lines, Histogram& closed);

/// Goes down strips of columns a row at a time, and does scalar work only where a row differs from
/// the one above.
ColumnScan scan_columns(const Criteria& criteria, Range columns, Shape shape,
                        const Parameters& parameters, const Context& context);

}  // namespace quadrat::rqa::cpu
