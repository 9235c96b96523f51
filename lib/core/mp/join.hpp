#pragma once

#include "core/mp/regions.hpp"

namespace quadrat::mp {

/// Finds the z-normalised neighbours in a region of one channel, on the tuned paths or by a kernel
/// of the thesis. `guesses` has neighbours that are likely to be near, which makes the search
/// quicker; a window may then keep one that lies outside the region, or on its other side.
PartialProfile join_normalised(const Problem& problem, const Region& region, Context& context,
                               const Neighbours& guesses = {});

}  // namespace quadrat::mp
