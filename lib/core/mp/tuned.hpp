#pragma once

#include "core/device/context.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

/// Offers the neighbours in a region to the collectors, and returns how many cells it computed.
///
/// Three kinds of arithmetic take turns. Each is slower than the one before, and gets only the
/// strips in which that one could not rank the cells: a screen in float32 that also prunes, the
/// recurrence in float64, and the recurrence of differences.
Index join_tuned(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                 Context& context);

}  // namespace quadrat::mp
