#pragma once

#include "core/base/record.hpp"
#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/designs/operators.hpp"
#include "core/rqa/embedding.hpp"
#include "core/rqa/partial_lines.hpp"
#include "core/rqa/result.hpp"

namespace quadrat::rqa::designs {

/// Returns the result by a published design, which but for the approximate one is that of the tuned
/// paths. Refuses all but one whole series of one column under one radius.
Result analyse(const Problem& problem, Context& context);

/// The thesis's baselines: each column and half of the diagonals, a cell at a time, with no matrix
/// and no SIMD. Threads share out the columns and diagonals through OpenMP.
PartialLines scan_cell_by_cell(const AnyComparison& comparison, Index vectors, Index theiler,
                               const Context& context);

/// Returns whether the library nanoflann was there at the build.
bool has_kd_tree();

/// The whole matrix, of which only the cells that a k-d tree finds near are compared. On one
/// thread.
BitMatrix create_by_kd_tree(const AnyComparison& comparison, Index vectors);

/// RR and DET as Schultz et al. estimate them in "Approximation of diagonal line based measures in
/// recurrence quantification analysis". Samples are rounded down to multiples of twice the radius,
/// and equal stretches of vectors are counted by sorting. The main diagonal counts as a line.
Record approximate(const Embedding& embedding, double radius, Index min_diagonal);

/// The thesis's way through the whole matrix. A tile takes over the open runs of those before it
/// from carry-over buffers, so only the tiles of one anti-diagonal can run side by side, each on a
/// device of its own. Under a strategy, each device has a tuner that picks a flavour for each tile.
///
/// Adds the seconds in each operator to the statistics of the context.
PartialLines run_wavefront(const AnyComparison& comparison, Index vectors,
                           const Parameters& parameters, Context& context);

}  // namespace quadrat::rqa::designs
