#pragma once

#include "core/dtw/problem.hpp"

namespace quadrat::dtw {

/// Holds LB_pDTW, LB_Keogh and the distance of every window.
struct Trace {
  /// Counts the windows that the two bounds leave within the threshold.
  [[nodiscard]] Record summary(double threshold) const;

  std::vector<double> corners;
  std::vector<double> envelopes;
  std::vector<double> distances;
};

Trace trace_of(const Problem& problem, int threads);

}  // namespace quadrat::dtw
