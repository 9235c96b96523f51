#pragma once

#include "core/mp/recurrence.hpp"

namespace quadrat::mp::opencl {

/// These are ITEMS, DIAGONALS and BLOCKS of kernels/mp/join.cl.
struct WorkGroup {
  [[nodiscard]] Index local_bytes() const;
  /// Returns the same with as many work-items as fit in this much local memory.
  [[nodiscard]] WorkGroup within(Index bytes) const;

  Index items;
  Index diagonals;
  Index blocks;
};

/// Finds the nearest neighbours in the region, and leaves them as the keys to beat. Building the
/// kernel counts as "setup".
void join(Side& rows, Side& columns, const Region& region, Index longest, Context& context);

}  // namespace quadrat::mp::opencl
