#pragma once

#include "core/rqa/comparison.hpp"
#include "core/rqa/designs/launcher.hpp"

namespace quadrat::rqa::designs {

/// The tile as bytes, of which only those of vectors in adjacent cells of a grid are compared. The
/// grid's directory is filled by atomics on the device, or by sorting on the host.
template <class Real>
cl::Buffer create_by_grid(Launcher& launcher, const Comparison<Real>& comparison,
                          const cl::Buffer& samples, KernelTile tile, bool by_atomics);

}  // namespace quadrat::rqa::designs
