#pragma once

#include "core/rqa/comparison.hpp"
#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa::designs {

/// The thesis's baselines: each column and half of the diagonals, a cell at a time, with no matrix
/// and no SIMD. Threads share out the columns and diagonals through OpenMP.
PartialLines scan_cell_by_cell(const AnyComparison& comparison, Index vectors, Index theiler,
                               const Context& context);

}  // namespace quadrat::rqa::designs
