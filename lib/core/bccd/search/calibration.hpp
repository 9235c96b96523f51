#pragma once

#include <vector>

#include "core/bccd/search/posterior.hpp"

namespace quadrat::bccd {

/// Has the probabilities that a and b are adjacent, and that each causes the other.
struct PairReliability {
  double edge;
  double a_causes;
  double b_causes;
};

/// Turns the shares of the draws into frequencies of being right, for each plausible pair. Two
/// small networks do so, which scripts/fit_calibration.py has fitted to simulated models.
std::vector<PairReliability> calibrated(const Posterior& posterior, int threads);

}  // namespace quadrat::bccd
