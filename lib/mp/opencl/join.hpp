#pragma once

#include "base/timing.hpp"
#include "device/device.hpp"
#include "mp/recurrence.hpp"

namespace quadrat::mp::opencl {

/// Offers the neighbours in the region to the keys. Building the kernel counts as "setup".
void join(const Device& chosen, Side& rows, Side& columns, const Region& region, Index longest,
          Phases& phases);

}  // namespace quadrat::mp::opencl
