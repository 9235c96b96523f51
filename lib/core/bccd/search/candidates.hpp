#pragma once

#include <vector>

#include "core/bccd/search/constraints.hpp"
#include "core/bccd/search/score.hpp"

namespace quadrat::bccd {

/// A set of a variable's candidates fits into one word.
inline constexpr Index kMaxCandidates = 64;

/// Returns for each variable those that may be its parents. They are the ones that forward
/// selection takes or nearly takes to predict it, and those that it helps to predict.
std::vector<Variables> candidate_parents(const Score& score, const Constraints& constraints,
                                         int threads);

}  // namespace quadrat::bccd
