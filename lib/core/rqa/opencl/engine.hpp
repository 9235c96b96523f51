#pragma once

#include "core/rqa/comparison.hpp"
#include "core/rqa/engine.hpp"

namespace quadrat::rqa::opencl {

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

}  // namespace quadrat::rqa::opencl
