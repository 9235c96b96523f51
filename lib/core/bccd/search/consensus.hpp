#pragma once

#include <vector>

#include "core/bccd/pag.hpp"
#include "core/bccd/search/calibration.hpp"

namespace quadrat::bccd {

/// Returns the probability that this mark at b says what is true.
double reliability_of_mark(const Posterior& posterior,
                           const std::vector<PairReliability>& reliabilities, Pair end, Mark mark);

/// Returns the partial ancestral graph of a maximal ancestral graph that has the reliable edges,
/// and agrees with the drawn graphs on as many colliders as it can.
std::vector<MarkedEdge> consensus_graph(const Posterior& posterior,
                                        const std::vector<PairReliability>& reliabilities,
                                        const Constraints& constraints, double least_for_edge);

}  // namespace quadrat::bccd
