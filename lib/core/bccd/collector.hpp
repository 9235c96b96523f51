#pragma once

#include <vector>

#include "core/bccd/search/discovery.hpp"

namespace quadrat::bccd {

/// Has the shares of the resamples whose graph has an edge between a and b, and an arrowhead or a
/// tail at its end b, as square matrices. They are empty without a bootstrap.
struct Stability {
  std::vector<double> edge;
  std::vector<double> arrowhead;
  std::vector<double> tail;
};

/// Finds the graph of each resample, a thread for each, and counts their marks.
Stability collect_stability(const Correlations& data, const std::vector<double>& resamples,
                            const Knowledge& knowledge, double threshold, const Context& context);

}  // namespace quadrat::bccd
