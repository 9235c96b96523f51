#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::dtw {

/// Finds, for each value, the least and the greatest of those at most `reach` away. In linear time.
void find_envelope(std::span<const double> values, Index reach, std::vector<double>& lower,
                   std::vector<double>& upper);

/// Returns what a value must cost at least, if it can only meet values from `lower` to `upper`.
/// LB_Keogh is the sum of these.
inline double cost_outside(double value, double lower, double upper) {
  const double excess = value - std::min(std::max(value, lower), upper);
  return excess * excess;
}

}  // namespace quadrat::dtw
