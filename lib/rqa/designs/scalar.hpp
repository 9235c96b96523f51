#pragma once

#include "rqa/comparison.hpp"
#include "rqa/partial_lines.hpp"

namespace quadrat::rqa::designs {

/// The thesis's baselines: each column and half of the diagonals, a cell at a time, with no matrix
/// and no SIMD. Threads share out the columns and diagonals through OpenMP.
PartialLines scan_cell_by_cell(const AnyComparison& comparison, Index vectors, Index theiler,
                               int threads);

}  // namespace quadrat::rqa::designs
