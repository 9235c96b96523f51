#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/device/context.hpp"
#include "core/mp/cores.hpp"
#include "core/mp/shortlist.hpp"

namespace quadrat::mp {

/// The rows or the columns of a region, as a screen sees them.
struct FloatSide {
  const FloatWindows& windows;
  /// It is null if nothing is to be pruned.
  const Cores* cores;
  Range range;
  Shortlist& shortlist;
};

/// Says which blocks of rows and columns are left to the lower bound.
struct PrunedBlocks {
  /// These are the numbers of such blocks, in order.
  std::vector<std::int32_t> rows;
  /// It is 1 for such a block. One more at the end is 0.
  std::vector<std::uint8_t> columns;
};

/// Holds the runs of some of PrunedBlocks::rows that begin in some columns, on some diagonals.
struct PrunedTile {
  Range listed_rows;
  Range columns;
  Range diagonals;
};

template <class Work>
struct Job {
  Work work;
  Index cells;
  /// A screen gives up on it if it leaves more rivals than this.
  Index rivals;
};

/// Offers the cells that may be nearest to the shortlists of two sides, in float32 on some device.
class Screen : Noncopyable {
 public:
  /// Costs are in cells of a dense strip.
  struct Properties {
    /// The first pass is in float64, and has this many diagonals.
    Index first_diagonals;
    /// Each pass ends this many times as far on as the one before.
    Index growth;
    Index strip_diagonals;
    Index tile_columns;
    Index tile_blocks;
    /// These are the costs of starting a dense diagonal, of one product of features, of starting a
    /// run that survives it and of each of its cells, of a cell in float64, and of confirming a
    /// rival.
    double start;
    double product;
    double run_start;
    double run_cell;
    double float64;
    double rival;
  };

  virtual ~Screen() = default;

  [[nodiscard]] virtual Properties properties() const = 0;

  /// Computes every cell, and returns the numbers of the strips that it gave up on. If they are
  /// transposed, their rows are columns of the region.
  virtual std::vector<Index> compute(std::span<const Job<Strip>> strips, bool are_transposed) = 0;
  /// The blocks must stay as they are until the next call.
  virtual void choose(const PrunedBlocks& blocks) = 0;
  /// Computes the runs that the lower bound leaves, and returns the tiles that it gave up on.
  virtual std::vector<Index> prune(std::span<const Job<PrunedTile>> tiles) = 0;
  /// Returns how many cells have survived so far.
  [[nodiscard]] virtual Index survivors() const = 0;

  /// A device works on copies of the shortlists, which these keep in step.
  virtual void read_bounds() {}
  virtual void write_bounds() {}
  virtual void read_favourites() {}
};

/// Bounds the error of any covariance in a dense strip.
inline float margin_of(const Strip& strip, const FloatWindows& rows, const FloatWindows& columns) {
  return rows.rounding_around(strip.rows, rows.length)
      .margin_with(columns.rounding_around(strip.columns, rows.length));
}

namespace cpu {
std::unique_ptr<Screen> make_screen(const FloatSide& rows, const FloatSide& columns, int threads,
                                    Progress& progress);
}  // namespace cpu

namespace opencl {
/// Building the kernels counts as "setup".
std::unique_ptr<Screen> make_screen(const FloatSide& rows, const FloatSide& columns,
                                    Context& context, Progress& progress);
}  // namespace opencl

}  // namespace quadrat::mp
