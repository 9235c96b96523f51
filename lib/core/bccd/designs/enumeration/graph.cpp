#include "core/bccd/designs/enumeration/graph.hpp"

#include <bit>

namespace quadrat::bccd::enumeration {
namespace {

/// The nodes to which a walk leads that passes a collider only if it is given, and any other node
/// only if it is not.
unsigned reached_from(const Graph& graph, int start, unsigned given) {
  unsigned by_tail = only(start);
  unsigned by_head = 0;
  for (unsigned before = 0; before != (by_head << kMaxSetSize | by_tail);) {
    before = by_head << kMaxSetSize | by_tail;
    const unsigned leave_by_tail = (by_tail | by_head) & ~given;
    const unsigned leave_by_head = (by_tail & ~given) | (by_head & given);
    for (int node = 0; node < graph.size; ++node) {
      if (contains(leave_by_tail, node)) {
        by_head |= graph.children[node];
        by_tail |= graph.neighbours[node];
      }
      if (contains(leave_by_head, node)) {
        by_head |= graph.spouses[node];
        by_tail |= graph.parents[node];
      }
    }
  }
  return by_tail | by_head;
}

/// No arrowhead points at an ancestor, or at the end of an undirected edge.
bool is_ancestral(const Graph& graph) {
  const Graph::Relation descendants = graph.descendants();
  for (int node = 0; node < graph.size; ++node) {
    const unsigned pointing_here = graph.parents[node] | graph.spouses[node];
    if ((pointing_here & descendants[node]) != 0) return false;
    if (pointing_here != 0 && graph.neighbours[node] != 0) return false;
  }
  return true;
}

bool is_maximal(const Graph& graph, const Signature& signature) {
  for (int y = 1; y < graph.size; ++y) {
    for (int x = 0; x < y; ++x) {
      if (!graph.are_adjacent(x, y) && signature[pair_of(x, y)] == 0) return false;
    }
  }
  return true;
}

Graph joined(Graph graph, int x, int y, int way) {
  const auto link = [&](Graph::Relation& at_x, Graph::Relation& at_y) {
    at_x[x] |= only(y);
    at_y[y] |= only(x);
  };
  if (way == 1) link(graph.children, graph.parents);
  if (way == 2) link(graph.parents, graph.children);
  if (way == 3) link(graph.spouses, graph.spouses);
  if (way == 4) link(graph.neighbours, graph.neighbours);
  return graph;
}

/// Decides the pairs from (x, y) on. More edges never mend a graph that is not ancestral.
void complete(const Graph& graph, int x, int y, Family family,
              const std::function<void(const Graph&, const Signature&)>& visit) {
  if (!is_ancestral(graph)) return;
  if (y >= graph.size) {
    if (const Signature signature = graph.signature(); is_maximal(graph, signature))
      visit(graph, signature);
    return;
  }
  const bool ends_row = x + 1 == y;
  for (int way = 0; way < static_cast<int>(family); ++way)
    complete(joined(graph, x, y, way), ends_row ? 0 : x + 1, ends_row ? y + 1 : y, family, visit);
}

}  // namespace

int Graph::edges() const {
  int ends = 0;
  for (int node = 0; node < size; ++node)
    ends +=
        std::popcount<unsigned>(parents[node] | children[node] | spouses[node] | neighbours[node]);
  return ends / 2;
}

Graph::Relation Graph::descendants() const {
  Relation below = children;
  for (int via = 0; via < size; ++via) {
    for (Nodes& nodes : below) {
      if (contains(nodes, via)) nodes |= below[via];
    }
  }
  return below;
}

Signature Graph::signature() const {
  Signature signature{};
  for (int y = 1; y < size; ++y) {
    for (unsigned given = 0; given < 1U << size; ++given) {
      if (contains(given, y)) continue;
      const unsigned excluded = given | reached_from(*this, y, given);
      for (int x = 0; x < y; ++x) {
        if (!contains(excluded, x)) signature[pair_of(x, y)] |= 1U << given;
      }
    }
  }
  return signature;
}

void for_each_graph(int size, Family family,
                    const std::function<void(const Graph&, const Signature&)>& visit) {
  complete({.size = size}, 0, 1, family, visit);
}

}  // namespace quadrat::bccd::enumeration
