#pragma once

#include "core/base/cost.hpp"
#include "core/base/shard.hpp"
#include "core/dtw/result.hpp"

namespace quadrat::dtw {

/// Finds the stretches of a series that are nearest to a query under dynamic time warping.
Result analyse(const Data& data, const Parameters& parameters, Context& context);

/// Streams a shard of the series through the device. The phase "compute" includes the reading,
/// which goes on beside the search.
PartialResult compute(const Problem& problem, Shard shard, Context& context);

/// The second series is the query.
Cost estimate(DataSize size, const Parameters& parameters);
Cost estimate(const Problem& problem);

}  // namespace quadrat::dtw
