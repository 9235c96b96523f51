#pragma once

#include "core/rqa/trajectories.hpp"

namespace quadrat::rqa {

/// Finds the thresholds that give a rate or a number of neighbours, on the device that the context
/// has chosen. They are exact, and take memory that grows with the vectors and not with the cells.
void fit_thresholds(Trajectories& vectors, const Parameters& parameters, Context& context);

}  // namespace quadrat::rqa
