#pragma once

#include "core/device/context.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

/// Offers the neighbours in a region to the collectors, and returns how many cells it computed.
///
/// It goes through the diagonals of a large region in passes that grow. Each leaves tighter
/// bounds, from which the next decides where to prune. Three kinds of arithmetic take turns, and
/// each gets what the one before could not rank: a screen in float32, the recurrence in float64,
/// and the recurrence of differences. If the collectors are `seeded` with near neighbours, the
/// bounds are tight from the start, so a small region is screened too, in one pass.
Index join_tuned(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                 Context& context, bool seeded = false);

}  // namespace quadrat::mp
