#pragma once

#include <array>

#include "core/bccd/designs/bge.hpp"

namespace quadrat::bccd {

/// Holds what the tuned paths share. The Bayes factor of a Removal with k other parents is
///
///     coefficients[k] * sqrt(xx * yy) * sqrt(1 - xy^2 / (xx * yy)) ^ (exponent + k).
///
/// The data can speak against an edge only as strongly as about sqrt(N), so ten such factors cannot
/// overflow, and no logarithm is needed. Both paths take the power by squaring and by square roots,
/// and do the same IEEE operations in the same order: they agree to the bit.
struct BayesFactors {
  /// This is far below the rounding of a probability that matters.
  static constexpr double kNegligible = 0x1p-55;

  /// The classes that are skipped have at most the probability `negligible` between them.
  explicit BayesFactors(const Bge& bge, double negligible = kNegligible);

  std::array<double, kMaxSetSize - 1> coefficients{};
  double exponent;
  /// A subtree is skipped if even the most favourable removal of each pair could not lift its
  /// likelihood above this, against 1 for the complete graph.
  double floor;
};

}  // namespace quadrat::bccd
