#pragma once

#include "core/rqa/designs/operators.hpp"

namespace quadrat::rqa::designs {

/// The thesis's way through the whole matrix. A tile takes over the open runs of those before it
/// from carry-over buffers, so only the tiles of one anti-diagonal can run side by side, each on a
/// device of its own. Under a strategy, each device has a tuner that picks a flavour for each tile.
///
/// Adds the seconds in each operator to the statistics of the context.
PartialLines run_wavefront(const AnyComparison& comparison, Index vectors,
                           const Parameters& parameters, Context& context);

}  // namespace quadrat::rqa::designs
