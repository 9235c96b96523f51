#pragma once

#include <functional>
#include <vector>

#include "core/bccd/graph.hpp"

namespace quadrat::bccd {

/// An edge of a partial ancestral graph.
struct MarkedEdge {
  Pair pair;
  Mark at_a;
  Mark at_b;

  bool operator==(const MarkedEdge&) const = default;
};

/// Joins the pairs of an ancestral graph that no set separates, which changes no independence.
void make_maximal(MixedGraph& graph);

/// Returns the edges of a maximal ancestral graph, with the marks that all equivalent graphs share
/// and circles elsewhere. `is_known` may reveal further marks, each given as that at b.
///
/// The rules are those of J. Zhang, "On the completeness of orientation rules for causal discovery
/// in the presence of latent confounders and selection bias", without selection bias.
std::vector<MarkedEdge> partial_ancestral_graph(const MixedGraph& graph,
                                                const std::function<bool(Pair)>& is_known = {});

}  // namespace quadrat::bccd
