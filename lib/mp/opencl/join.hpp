#pragma once

#include "base/timing.hpp"
#include "device/device.hpp"
#include "mp/recurrence.hpp"

namespace quadrat::mp::opencl {

/// These are ITEMS, DIAGONALS and BLOCKS of kernels/mp/join.cl.
struct Shape {
  [[nodiscard]] Index local_bytes() const;
  /// Returns the same with as many work-items as fit in this much local memory.
  [[nodiscard]] Shape within(Index bytes) const;

  Index items;
  Index diagonals;
  Index blocks;
};

/// Offers the neighbours in the region to the keys. Building the kernel counts as "setup".
void join(const Device& chosen, Side& rows, Side& columns, const Region& region, Index longest,
          Phases& phases);

}  // namespace quadrat::mp::opencl
