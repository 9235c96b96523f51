#pragma once

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"

namespace quadrat::rqa::designs {

/// Returns whether the library nanoflann was there at the build.
bool has_kd_tree();

/// The whole matrix, of which only the cells that a k-d tree finds near are compared. On one
/// thread.
BitMatrix create_by_kd_tree(const AnyComparison& comparison, Index vectors);

}  // namespace quadrat::rqa::designs
