#pragma once

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/partial_lines.hpp"
#include "core/rqa/problem.hpp"

/// These go through the tiles of one shard, on the device that the context has chosen already. Each
/// enters the phase "compute" once the device is ready.
namespace quadrat::rqa {

inline constexpr Index kMaxStoredCells = Index{1} << 34;

/// Refuses a submatrix that is too large to hold.
BitMatrix build_submatrix(const Problem& problem, Shard shard, Context& context);

PartialLines detect_lines(const Trajectories& vectors, const Matrix& matrix, Shard shard,
                          Context& context);
/// Refuses parameters that need a column scan.
PartialLines detect_lines(const BitMatrix& submatrix, const Matrix& matrix, Context& context);

}  // namespace quadrat::rqa
