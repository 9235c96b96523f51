#pragma once

#include "core/bccd/designs/bge.hpp"
#include "core/bccd/result.hpp"

/// BCCD as in T. Claassen and T. Heskes, "A Bayesian Approach to Constraint Based Causal
/// Inference".
namespace quadrat::bccd {

Prior prior_of(const Problem& problem);
/// Returns the score with the variables in this order, or else in that of the columns.
Bge score_of(const Problem& problem, std::span<const Variable> order = {});

namespace designs {

/// Starts from the complete graph, and scores ever larger sets around each variable. Edges go only
/// once a size is done, and ties are settled by the data and the names, so the order of the columns
/// makes no difference.
PartialResult score_sets(const Problem& problem, Context& context);

/// Accepts the knowledge, and then the statements from the most probable on.
Result infer(PartialResult scores, const std::vector<Statement>& knowledge);

}  // namespace designs
}  // namespace quadrat::bccd
