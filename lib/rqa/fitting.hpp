#pragma once

#include "rqa/trajectories.hpp"

namespace quadrat::rqa {

/// If the neighbourhood is a rate or a number of neighbours, finds the thresholds that give it:
/// exactly, in memory that grows with the vectors and not with the cells.
///
/// The CPU's comparison kernel sifts out the few cells that may matter, and only their distances
/// are worked out one by one.
void fit_thresholds(Trajectories& vectors, const Neighbourhood& neighbourhood, int threads);

/// Only checks and records the rate or the number of neighbours, for sliding windows to fit.
void choose_share(Trajectories& vectors, const Neighbourhood& neighbourhood);

}  // namespace quadrat::rqa
