#pragma once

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

/// Refuses parameters that need a column scan.
PartialLines detect_lines(const BitMatrix& submatrix, Shape shape, const LineParameters& parameters,
                          const Execution& execution, Phases& phases);

}  // namespace quadrat::rqa
