#pragma once

#include <span>
#include <vector>

#include "base/shard.hpp"
#include "base/timing.hpp"
#include "rqa/bit_matrix.hpp"
#include "rqa/parameters.hpp"
#include "rqa/partial_lines.hpp"
#include "rqa/trajectories.hpp"

/// One shard's work, on whichever device. Each function enters the phase "compute" once the
/// device is ready.
namespace quadrat::rqa {

inline constexpr Index kMostStoredCells = Index{1} << 34;

/// A rough figure for choosing a device.
double one_core_seconds(const MatrixParameters& matrix, Shard shard);

/// Refuses a submatrix that is too large to hold.
BitMatrix build_submatrix(const Trajectories& vectors, const MatrixParameters& matrix, Shard shard,
                          const Execution& execution, Phases& phases);

PartialLines detect_lines(const Trajectories& vectors, const MatrixParameters& matrix, Shard shard,
                          const LineParameters& parameters, const Execution& execution,
                          Phases& phases);

/// For several radii in one pass over the distances. Each must pass can_be_layers() with the first.
std::vector<PartialLines> detect_lines(const Trajectories& vectors,
                                       std::span<const MatrixParameters> matrices, Shard shard,
                                       const LineParameters& parameters, const Execution& execution,
                                       Phases& phases);
/// How many radii one pass should take. Each needs memory of its own.
Index most_layers(Shape shape);

/// Refuses parameters that need a column scan.
PartialLines detect_lines(const BitMatrix& submatrix, Shape shape, const LineParameters& parameters,
                          const Execution& execution, Phases& phases);

}  // namespace quadrat::rqa
