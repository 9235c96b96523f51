#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "core/bccd/designs/tables.hpp"

namespace quadrat::bccd::enumeration {

inline constexpr int kMaxPairs = kMaxSetSize * (kMaxSetSize - 1) / 2;

constexpr Nodes only(int node) {
  return static_cast<Nodes>(1U << node);
}
constexpr bool contains(unsigned nodes, int node) {
  return (nodes >> node & 1U) != 0;
}
/// The pairs of a smaller graph come first.
constexpr int pair_of(int x, int y) {
  return y * (y - 1) / 2 + x;
}

/// For each pair, a bit for each set of other nodes that separates it. Graphs with the same
/// signature are Markov equivalent.
using Signature = std::array<std::uint32_t, kMaxPairs>;

/// A graph with edges ->, <-> and --.
struct Graph {
  using Relation = std::array<Nodes, kMaxSetSize>;

  [[nodiscard]] bool are_adjacent(int x, int y) const {
    return contains(parents[x] | children[x] | spouses[x] | neighbours[x], y);
  }
  [[nodiscard]] int edges() const;
  [[nodiscard]] Relation descendants() const;
  [[nodiscard]] Signature signature() const;

  int size = 0;
  Relation parents{};
  Relation children{};
  Relation spouses{};
  Relation neighbours{};
};

/// The value is the number of ways in which two nodes can be joined or not.
enum class Family : std::uint8_t { dags = 3, mags = 4, mags_with_undirected_edges = 5 };

/// Visits every maximal ancestral graph of the family, which includes every DAG.
void for_each_graph(int size, Family family,
                    const std::function<void(const Graph&, const Signature&)>& visit);

}  // namespace quadrat::bccd::enumeration
