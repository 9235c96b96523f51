#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/bccd/search/sampler.hpp"
#include "core/device/context.hpp"

namespace quadrat::bccd {

inline constexpr Index kMaxChains = 16;

/// Says in which of the drawn graphs something holds. A chain has a word, and a draw a bit.
using Draws = std::array<std::uint32_t, kMaxChains>;

/// Graphs drawn from the posterior by several chains, each from a DAG of its own.
struct Posterior {
  struct OfPair {
    Draws are_joined;
    /// These say whether a is an ancestor of b, and the reverse.
    Draws a_causes;
    Draws b_causes;
  };

  [[nodiscard]] double share(const Draws& draws) const {
    int count = 0;
    for (const std::uint32_t word : draws) count += std::popcount(word);
    return count / static_cast<double>(draw_count);
  }
  /// Returns the draws in which a is an ancestor of b. The pair must be plausible.
  [[nodiscard]] const Draws& causes(Pair pair) const {
    const OfPair& own = of_pairs[plausible.place_of(pair)];
    return pair.a < pair.b ? own.a_causes : own.b_causes;
  }

  /// Its prior fits the density of the graphs.
  Score score;
  PlausiblePairs plausible;
  std::vector<OfPair> of_pairs;
  Index draw_count;
  /// This is the drawn graph with the highest score.
  MixedGraph best;
};

/// Few and short chains suffice for a resample, and for a sparse graph with many rows, whose
/// posterior has one sharp peak.
enum class Effort : std::uint8_t { as_needed, light };
/// A smaller graph takes only milliseconds at full effort.
inline constexpr Index kManyVariables = 16;

/// The outcome does not depend on the threads.
Posterior draw_posterior(const Correlations& data, const Constraints& constraints, Effort effort,
                         const Context& context);

}  // namespace quadrat::bccd
