#include "core/bccd/search/constraints.hpp"

#include <algorithm>

namespace quadrat::bccd {

bool AncestralCheck::accepts(const MixedGraph& graph, Pair pair) {
  const EdgeType type = graph.edge(pair);
  if (!constraints_.allows(pair, type)) return false;
  if (type == EdgeType::none) return true;
  const auto [from, to] = type == EdgeType::backward ? pair.reversed() : pair;
  const std::span causes = above_.ancestors(graph, from);
  if (above_.contains(to)) return false;
  if (type == EdgeType::bidirected) {
    above_.ancestors(graph, to);
    return !above_.contains(from);
  }
  const auto is_cause = [&](Variable x) { return above_.contains(x); };
  return std::ranges::none_of(below_.descendants(graph, to), [&](Variable effect) {
    const auto is_ruled_out = [&](Variable x) { return !constraints_.may_cause({x, effect}); };
    return std::ranges::any_of(graph[effect].spouses, is_cause) ||
           (!constraints_.is_empty() && std::ranges::any_of(causes, is_ruled_out));
  });
}

}  // namespace quadrat::bccd
