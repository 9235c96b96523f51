#pragma once

#include "core/mp/recurrence.hpp"

/// The sequential kernels of chapter 4 of G. Pfeilschifter, "Time Series Analysis with Matrix
/// Profile on HPC Systems". They are here to be measured. They update raw dot products and never
/// start afresh, so a spike, an offset or a wide range makes them choose wrong neighbours.
namespace quadrat::mp::designs {

/// Offers the neighbours in the region to the collectors, on one thread.
void join(Design design, Index block_length, Side& rows, Side& columns, const Region& region,
          const Context& context);

}  // namespace quadrat::mp::designs
