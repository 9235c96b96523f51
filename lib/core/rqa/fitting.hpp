#pragma once

#include "core/rqa/problem.hpp"

namespace quadrat::rqa {

/// Finds the thresholds that give a rate or a number of neighbours, on the device that the context
/// has chosen. They are exact, and take memory that grows with the vectors and not with the cells.
void fit_thresholds(Trajectories& vectors, const Parameters& parameters, Context& context);

/// Takes the thresholds from the radii that a rate has come to. A Euclidean radius was rounded, so
/// they may be off in the last place.
void restore_thresholds(Trajectories& vectors, const Matrix& matrix);

}  // namespace quadrat::rqa
