#include "core/bccd/graph.hpp"

#include <algorithm>
#include <numeric>

namespace quadrat::bccd {

Variables all_variables(Index count) {
  Variables all(count);
  std::iota(all.begin(), all.end(), Variable{0});
  return all;
}

EdgeType MixedGraph::edge(Pair pair) const {
  const auto is_among = [&](const Variables& list) {
    return std::ranges::find(list, pair.b) != list.end();
  };
  const Node& node = nodes_[pair.a];
  if (is_among(node.parents)) return EdgeType::backward;
  if (is_among(node.children)) return EdgeType::forward;
  return is_among(node.spouses) ? EdgeType::bidirected : EdgeType::none;
}

Mark MixedGraph::mark(Pair pair) const {
  const EdgeType type = edge(pair);
  if (type == EdgeType::none) return Mark::none;
  return type == EdgeType::backward ? Mark::tail : Mark::arrowhead;
}

Variables MixedGraph::neighbours(Variable x) const {
  Variables all = nodes_[x].parents;
  all.insert(all.end(), nodes_[x].children.begin(), nodes_[x].children.end());
  all.insert(all.end(), nodes_[x].spouses.begin(), nodes_[x].spouses.end());
  std::ranges::sort(all);
  return all;
}

std::vector<Pair> MixedGraph::pairs() const {
  std::vector<Pair> all;
  for (Variable a = 0; a < size(); ++a) {
    for (const Variable b : neighbours(a)) {
      if (a < b) all.push_back({a, b});
    }
  }
  return all;
}

EdgeType MixedGraph::set(Pair pair, EdgeType type) {
  const auto for_both_ends = [&](EdgeType edge, const auto& action) {
    if (edge == EdgeType::none) return;
    const auto [from, to] = edge == EdgeType::backward ? pair.reversed() : pair;
    const bool is_directed = edge != EdgeType::bidirected;
    action(is_directed ? nodes_[from].children : nodes_[from].spouses, to);
    action(is_directed ? nodes_[to].parents : nodes_[to].spouses, from);
  };
  const EdgeType old = edge(pair);
  for_both_ends(old, [](Variables& list, Variable x) { list.erase(std::ranges::find(list, x)); });
  for_both_ends(type, [](Variables& list, Variable x) {
    list.insert(std::ranges::find_if(list, [x](Variable other) { return other > x; }), x);
  });
  return old;
}

}  // namespace quadrat::bccd
