#pragma once

#include "base/timing.hpp"
#include "io/document.hpp"
#include "rqa/designs/options.hpp"
#include "rqa/trajectories.hpp"

namespace quadrat::rqa::designs {

/// The result by a published design, which but for the approximate one is that of the tuned paths.
/// Refuses all but one whole series of one column under one radius. Adds its times to `effort`.
Document analyse(const Trajectories& vectors, const MatrixParameters& matrix,
                 LineParameters parameters, const DesignOptions& options,
                 const Execution& execution, Phases& phases, Record& effort);

}  // namespace quadrat::rqa::designs
