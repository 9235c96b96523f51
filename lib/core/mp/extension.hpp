#pragma once

#include "core/mp/result.hpp"

namespace quadrat::mp {

/// Returns the parameters of an earlier result, with those that the user has changed.
Parameters with_earlier(const Record& earlier, const Parameters& given);

/// Returns what compute() would for a series that has grown since `earlier` was found, and visits
/// only the cells of the new windows. If the old windows are no longer as far from their neighbours
/// as they were, it says so and computes everything.
PartialResult extend(const Problem& problem, const PartialResult& earlier, Context& context);

}  // namespace quadrat::mp
