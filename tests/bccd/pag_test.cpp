#include "core/bccd/pag.hpp"

#include <array>
#include <set>

#include "core/bccd/search/constraints.hpp"
#include "support/helpers.hpp"

namespace quadrat::bccd {
namespace {

constexpr std::array kJoined{EdgeType::forward, EdgeType::backward, EdgeType::bidirected};

bool is_ancestor(const MixedGraph& graph, Variable a, Variable b) {
  return a == b || std::ranges::any_of(graph[a].children, [&](Variable child) {
           return is_ancestor(graph, child, b);
         });
}

/// Builds it edge by edge, so that no cycle is ever followed.
bool stays_ancestral(MixedGraph& graph, Pair pair, EdgeType type) {
  if (type != EdgeType::bidirected &&
      (type == EdgeType::forward ? is_ancestor(graph, pair.b, pair.a)
                                 : is_ancestor(graph, pair.a, pair.b)))
    return false;
  const EdgeType old = graph.set(pair, type);
  for (Variable x = 0; x < graph.size(); ++x) {
    if (std::ranges::none_of(graph[x].spouses,
                             [&](Variable y) { return is_ancestor(graph, x, y); }))
      continue;
    graph.set(pair, old);
    return false;
  }
  return true;
}

/// A walk is open if its colliders are given, and no other variable on it is.
bool are_connected(const MixedGraph& graph, Pair ends, unsigned given) {
  std::array<unsigned, 2> reached{};
  const auto visit = [&](const auto& self, Variable at, bool by_arrowhead) -> void {
    unsigned& seen = reached.at(by_arrowhead ? 1 : 0);
    if ((seen >> at & 1) != 0) return;
    seen |= 1U << at;
    const bool is_given = (given >> at & 1) != 0;
    if (!is_given) {
      for (const Variable child : graph[at].children) self(self, child, true);
    }
    if (is_given != by_arrowhead) return;
    for (const Variable parent : graph[at].parents) self(self, parent, false);
    for (const Variable spouse : graph[at].spouses) self(self, spouse, true);
  };
  visit(visit, ends.a, false);
  return ((reached[0] | reached[1]) >> ends.b & 1) != 0;
}

std::vector<bool> dependences_of(const MixedGraph& graph, const std::vector<Pair>& pairs) {
  std::vector<bool> all;
  for (const Pair pair : pairs) {
    for (unsigned given = 0; given < 1U << graph.size(); ++given) {
      if ((given >> pair.a & 1) == 0 && (given >> pair.b & 1) == 0)
        all.push_back(are_connected(graph, pair, given));
    }
  }
  return all;
}

std::vector<Pair> pairs_apart(const MixedGraph& graph) {
  std::vector<Pair> pairs;
  for (Variable a = 0; a < graph.size(); ++a) {
    for (Variable b = 0; b < a; ++b) {
      if (graph.edge({a, b}) == EdgeType::none) pairs.push_back({a, b});
    }
  }
  return pairs;
}

Pair random_pair(Index size, test::Dice& dice) {
  const Index a = dice.between(0, size - 1);
  return {static_cast<Variable>(a), static_cast<Variable>((a + dice.between(1, size - 1)) % size)};
}

MixedGraph random_ancestral_graph(Index size, Index tries, Index tenths_bidirected,
                                  test::Dice& dice) {
  MixedGraph graph(size);
  for (Index i = 0; i < tries; ++i) {
    const Pair pair = random_pair(size, dice);
    if (graph.edge(pair) == EdgeType::none)
      stays_ancestral(
          graph, pair,
          dice.between(0, 9) < tenths_bidirected ? EdgeType::bidirected : EdgeType::forward);
  }
  return graph;
}

/// Tries every orientation of the skeleton, and keeps the marks on which the equivalent ones agree.
std::vector<MarkedEdge> marks_by_enumeration(const MixedGraph& graph) {
  std::vector<MarkedEdge> edges;
  for (const Pair pair : graph.pairs())
    edges.push_back({pair, graph.mark(pair.reversed()), graph.mark(pair)});
  const std::vector<Pair> apart = pairs_apart(graph);
  const std::vector<bool> wanted = dependences_of(graph, apart);
  MixedGraph other(graph.size());
  const auto has_same_colliders = [&](Variable b) {
    return std::ranges::all_of(apart, [&](Pair ends) {
      const auto collides = [&](const MixedGraph& in) {
        return in.mark({ends.a, b}) == Mark::arrowhead && in.mark({ends.b, b}) == Mark::arrowhead;
      };
      return other.mark({ends.a, b}) == Mark::none || other.mark({ends.b, b}) == Mark::none ||
             collides(other) == collides(graph);
    });
  };
  const auto orient = [&](const auto& self, std::size_t done) -> void {
    for (const EdgeType type : kJoined) {
      if (done == edges.size() || !stays_ancestral(other, edges[done].pair, type)) continue;
      // Other unshielded colliders would be other independences, so this only saves time.
      if (has_same_colliders(edges[done].pair.a) && has_same_colliders(edges[done].pair.b))
        self(self, done + 1);
      other.set(edges[done].pair, EdgeType::none);
    }
    if (done < edges.size() || dependences_of(other, apart) != wanted) return;
    for (auto& [pair, at_a, at_b] : edges) {
      if (other.mark(pair.reversed()) != at_a) at_a = Mark::circle;
      if (other.mark(pair) != at_b) at_b = Mark::circle;
    }
  };
  orient(orient, 0);
  return edges;
}

TEST(PartialAncestralGraph, HasTheMarksOnWhichAllEquivalentGraphsAgree) {
  for (Index seed = 0; seed < 600; ++seed) {
    test::Dice dice(seed);
    const Index size = dice.between(3, 6);
    MixedGraph graph =
        random_ancestral_graph(size, dice.between(size, 2 * size), dice.between(0, 4), dice);
    make_maximal(graph);
    EXPECT_TRUE(partial_ancestral_graph(graph) == marks_by_enumeration(graph)) << seed;
  }
}

TEST(MakeMaximal, JoinsJustThePairsThatNothingSeparates) {
  Index joined = 0;
  for (Index seed = 0; seed < 1500; ++seed) {
    test::Dice dice(seed);
    const MixedGraph graph = random_ancestral_graph(6, 16, 6, dice);
    MixedGraph maximal = graph;
    make_maximal(maximal);
    for (const Pair pair : pairs_apart(graph)) {
      const bool is_inseparable = std::ranges::count(dependences_of(graph, {pair}), false) == 0;
      EXPECT_EQ(maximal.edge(pair), is_inseparable ? EdgeType::bidirected : EdgeType::none) << seed;
      joined += is_inseparable ? 1 : 0;
    }
  }
  EXPECT_GT(joined, 20);
}

TEST(AncestralCheck, AgreesWithTheDefinition) {
  for (Index seed = 0; seed < 2000; ++seed) {
    test::Dice dice(seed);
    MixedGraph graph = random_ancestral_graph(7, 12, 3, dice);
    const Pair pair = random_pair(7, dice);
    const EdgeType type = kJoined.at(dice.between(0, 2));
    graph.set(pair, EdgeType::none);
    MixedGraph copy = graph;
    graph.set(pair, type);
    const Constraints none(7);
    EXPECT_EQ(AncestralCheck(7, none).accepts(graph, pair), stays_ancestral(copy, pair, type))
        << seed;
  }
}

}  // namespace
}  // namespace quadrat::bccd
