#pragma once

#include "core/rqa/result.hpp"

namespace quadrat::rqa::designs {

/// Returns the result by a published design, which but for the approximate one is that of the tuned
/// paths. Refuses all but one whole series of one column under one radius.
Result analyse(const Problem& problem, Context& context);

}  // namespace quadrat::rqa::designs
