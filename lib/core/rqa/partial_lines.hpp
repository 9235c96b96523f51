#pragma once

#include <cstdint>
#include <vector>

#include "core/rqa/density_image.hpp"
#include "core/rqa/histogram.hpp"
#include "core/rqa/tiling.hpp"

/// A track is a column or a diagonal, and a run is a stretch of one colour in it. A piece of the
/// matrix counts the runs that lie inside it, and keeps those at the ends of each track open,
/// since a neighbour may continue them. Joining such pieces is associative.
namespace quadrat::rqa {

/// The open runs of a track. A length is positive for recurrent cells and negative for white ones.
/// If the track is one run, that is the head and the tail is 0. If it has no cells, both are 0.
template <class Length>
struct Ends {
  Length head = 0;
  Length tail = 0;

  bool operator==(const Ends&) const = default;
};

using TileEnds = Ends<std::int32_t>;

/// Holds what a tile hands on to be joined.
struct TileBorder {
  /// Sizes the tracks for the tile.
  void reshape(const Tile& tile, Index theiler);

  std::vector<TileEnds> columns;
  /// The columns of the mirror image; none for a tile without one.
  std::vector<TileEnds> rows;
  /// One for each of Tile::diagonals.
  std::vector<TileEnds> diagonals;
};

/// Holds what only a walk down whole columns can tell. Scans of different columns add up.
struct ColumnScan {
  void add(const ColumnScan& other);

  bool operator==(const ColumnScan&) const = default;

  /// These lines have the Theiler window taken out; only if the parameters say so.
  Histogram vertical;
  /// These times run from the middle of each vertical line to that of the next.
  Histogram times;
  /// The recurrent points of each diagonal, from the lowest; only for the trend.
  std::vector<Index> diagonal_points;
};

/// Makes a ColumnScan from the lines of columns.
class ColumnScanner {
 public:
  ColumnScanner(Shape shape, const Parameters& parameters);

  /// `above` is the line before it in its column, or empty.
  void add_line(Range line, Range above) {
    if (counts_lines_ && (!drops_border_ || (line.begin > 0 && line.end < rows_)))
      scan_.vertical.add(line.size());
    if (counts_times_ && !above.empty())
      scan_.times.add(above.size() / 2 + line.begin - above.end + line.size() / 2);
  }

  /// Until the end, each diagonal holds its difference from the one before.
  void add_to_diagonals(Range rows, Index column) {
    if (scan_.diagonal_points.empty()) return;
    ++scan_.diagonal_points[rows_ + column - rows.end];
    --scan_.diagonal_points[rows_ + column - rows.begin];
  }

  ColumnScan finish();

 private:
  Index rows_;
  bool counts_lines_;
  bool drops_border_;
  bool counts_times_;
  ColumnScan scan_;
};

/// The complete answer for a matrix.
struct Lines {
  Histograms histograms;
  DensityImage image;
  /// This counts the points whether or not their lines count.
  Index points = 0;
  Index points_outside_theiler = 0;
  Histogram times;
  std::vector<Index> diagonal_points;

  bool operator==(const Lines&) const = default;
};

/// The lines of a band of rows; in a symmetric matrix, of its part of the upper triangle and of the
/// mirror image.
struct PartialLines {
  PartialLines(Shape of_matrix, Index image_pixels);

  /// Joins the next tile in reading order. The runs inside it are the caller's to add.
  void join(const Tile& tile, const TileBorder& border);
  /// Joins the band below.
  void join(const PartialLines& next);
  /// Closes the open runs, once the bands make up the whole matrix.
  Lines close(const Parameters& parameters) &&;

  /// The track of the cells where column - row is `offset`.
  Ends<Index>& diagonal(Index offset) {
    return diagonals[offset + (shape.is_symmetric ? 0 : shape.rows - 1)];
  }

  bool operator==(const PartialLines&) const = default;

  Shape shape;
  /// In a symmetric matrix, its diagonal lines are those above the main diagonal alone.
  Histograms closed;
  /// There, the lines on it, which have no mirror image. Only a missing value can end one.
  Histogram closed_on_main;
  std::vector<Ends<Index>> columns;
  std::vector<Ends<Index>> diagonals;
  DensityImage image;
  ColumnScan scan;
};

}  // namespace quadrat::rqa
