#pragma once

#include "core/rqa/trajectories.hpp"

namespace quadrat::rqa {

/// Finds the thresholds that give a rate or a number of neighbours:
/// exactly, in memory that grows with the vectors and not with the cells.
///
/// The CPU's comparison kernel sifts out the few cells that may matter, and only their distances
/// are worked out one by one.
void fit_thresholds(Trajectories& vectors, const Parameters& parameters, const Context& context);

}  // namespace quadrat::rqa
