#pragma once

#include <span>
#include <vector>

#include "core/rqa/comparison.hpp"

/// The diagonal profile is the recurrence rate at each lag from -max_lag to max_lag. At a positive
/// lag, the series of --cross does later what the first series has done.
namespace quadrat::rqa {

/// The rates leave out the cells of vectors with a missing value.
std::vector<double> diagonal_profile(const Criteria& criteria, const Trajectories& vectors,
                                     const Matrix& matrix, const Context& context);

/// Returns the highest rate outside the Theiler window, and its lag. Of equal peaks it takes the
/// one nearest to 0, and then the positive one.
Record profile_peak(std::span<const double> rates, const Matrix& matrix);

}  // namespace quadrat::rqa
