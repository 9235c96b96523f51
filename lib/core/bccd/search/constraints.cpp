#include "core/bccd/search/constraints.hpp"

#include <algorithm>

namespace quadrat::bccd {

Constraints::Constraints(const Knowledge& knowledge, const Variables& order)
    : variables_(std::ssize(order)) {
  Variables places(order.size());
  for (Variable place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  for (const Statement& statement : knowledge.statements) {
    if (statement.kind == Kind::not_cause)
      rule_out_cause({places[statement.a], places[statement.b]});
  }
  for (const auto [a, b] : knowledge.forbidden) forbid({places[a], places[b]});
  for (const auto [a, b] : knowledge.required) require({places[a], places[b]});
}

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
