#pragma once

#include "core/mp/float64_join.hpp"

namespace quadrat::mp::opencl {

/// The device keeps only the nearest neighbours. Building the kernel counts as "setup".
Float64Join::Kernel make_join(Side& rows, Side& columns, const Segments& segments, Context& context,
                              Progress& progress);

}  // namespace quadrat::mp::opencl
