#pragma once

#include <memory>
#include <vector>

#include "core/base/noncopyable.hpp"
#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa {

/// Holds one tile at a time on some device, and belongs to one thread.
class TileEngine : Noncopyable {
 public:
  virtual ~TileEngine() = default;

  /// Two ways to fill the tile: from the vectors, or from a stored matrix.
  virtual void compare(const Tile& tile) = 0;
  virtual void load(const Tile& tile, const BitMatrix& submatrix) = 0;

  /// Returns once the tile is filled. For timing: the calls below wait by themselves.
  virtual void wait() {}

  /// The cells stay valid until the next call.
  virtual const BitMatrix& bits() = 0;
  /// Counts the runs inside the tile, and returns the open ones.
  virtual void find_runs(Index theiler, TileBorder& border) = 0;
  /// The recurrent points in each pixel that the tile touches, row by row.
  virtual void count_points(Index cell, std::vector<Index>& points) = 0;

  /// The runs inside all tiles so far.
  virtual Histograms inner_runs() = 0;
};

/// Holds what engines are made for.
struct EngineNeeds {
  /// Must outlive them. Null if the tiles will come from a stored matrix.
  const Criteria* criteria = nullptr;
  Tile region;
  /// This says whether count_points will be called.
  bool points = false;
};

/// Holds what a tuned path provides: engines to run side by side, and the tile edge that they are
/// made for.
struct Engines {
  std::vector<std::unique_ptr<TileEngine>> workers;
  Index edge = 0;
};

namespace cpu {
/// One engine per thread.
Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, const Device& device);
}  // namespace cpu

namespace opencl {
/// Builds the kernels, enters the phase "compute", and makes a few engines with a queue each,
/// so that one tile's kernels hide another's transfers and joining.
Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, Context& context);

struct TileLoad {
  /// Each queue holds a tile.
  Index queues;
  /// This is the number of components of a vector.
  Index terms;
};

/// Halves the edge until the tiles leave half of the device's memory free, and a launch is short.
Index fitting_edge(Index edge, TileLoad load, Index largest_buffer_bytes, Index memory_bytes);
}  // namespace opencl

}  // namespace quadrat::rqa
