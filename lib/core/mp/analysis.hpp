#pragma once

#include "core/base/cost.hpp"
#include "core/mp/regions.hpp"
#include "core/mp/result.hpp"

namespace quadrat::mp {

/// Finds the nearest neighbour of each window of a series, and its motifs and discords.
Result analyse(const Data& data, const Parameters& parameters, Context& context);

/// Reads only the stretches of the series that the shard needs.
PartialResult compute(const Problem& problem, Shard shard, Context& context);
/// Does one region on the device that the context has chosen already.
PartialProfile compute_region(const Problem& problem, const Region& region, Context& context);

Cost estimate(DataSize size, Parameters parameters);
Cost estimate(const Problem& problem);

}  // namespace quadrat::mp
