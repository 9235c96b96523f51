#pragma once

#include "core/mp/profile.hpp"
#include "core/mp/regions.hpp"

namespace quadrat::mp::reference {

/// The plain implementation: normalises each window on its own, and sums the squared differences
/// of every pair.
PartialProfile compute(const Problem& problem, const Region& region, const Context& context = {});

}  // namespace quadrat::mp::reference
