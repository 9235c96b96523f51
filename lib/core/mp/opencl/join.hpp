#pragma once

#include <span>
#include <vector>

#include "core/device/context.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp::opencl {

/// Finds the nearest neighbours in the regions in float64, and leaves them as the keys to beat.
/// Returns the strips that it gave up on, since too many of their cells are all but equal. Building
/// the kernel counts as "setup".
std::vector<Strip> join(Side& rows, Side& columns, std::span<const Region> regions, Index longest,
                        Context& context, Progress& progress);

}  // namespace quadrat::mp::opencl
