#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/bccd/statement.hpp"

namespace quadrat::bccd {

using Variables = std::vector<Variable>;

/// The values are those of the R package pcalg.
enum class Mark : std::uint8_t { none, circle, arrowhead, tail };

/// Between a and b there is nothing, a -> b, a <- b or a <-> b.
enum class EdgeType : std::uint8_t { none, forward, backward, bidirected };

struct Pair {
  Variable a;
  Variable b;

  [[nodiscard]] Pair reversed() const { return {b, a}; }
  [[nodiscard]] Pair ascending() const { return a < b ? *this : reversed(); }
  auto operator<=>(const Pair&) const = default;
};

/// A graph of directed and bidirected edges. It is ancestral if no variable is an ancestor of one
/// of its parents or spouses (Richardson and Spirtes, "Ancestral graph Markov models").
class MixedGraph {
 public:
  /// Each list ascends.
  struct Node {
    Variables parents;
    Variables children;
    Variables spouses;
  };

  explicit MixedGraph(Index variables) : nodes_(variables) {}

  [[nodiscard]] Variable size() const { return static_cast<Variable>(nodes_.size()); }
  [[nodiscard]] const Node& operator[](Variable x) const { return nodes_[x]; }
  [[nodiscard]] EdgeType edge(Pair pair) const;
  /// Returns the mark at b.
  [[nodiscard]] Mark mark(Pair pair) const;
  [[nodiscard]] Variables neighbours(Variable x) const;
  /// Returns the adjacent pairs, in ascending order.
  [[nodiscard]] std::vector<Pair> pairs() const;

  /// Returns what the edge was before.
  EdgeType set(Pair pair, EdgeType type);

 private:
  std::vector<Node> nodes_;
};

/// Returns 0, 1, 2 and so on.
Variables all_variables(Index count);

/// Holds the variables that can be reached from some others. A walk costs only what it reaches.
class Walk {
 public:
  explicit Walk(Index variables) : is_reached_(variables) {}

  /// Each of these forgets the last walk, and includes its start.
  std::span<const Variable> ancestors(const MixedGraph& graph, Variable x) {
    return follow(graph, x, &MixedGraph::Node::parents);
  }
  std::span<const Variable> descendants(const MixedGraph& graph, Variable x) {
    return follow(graph, x, &MixedGraph::Node::children);
  }
  std::span<const Variable> district(const MixedGraph& graph, Variable x) {
    return follow(graph, x, &MixedGraph::Node::spouses);
  }

  /// `step` gets a variable, and calls visit() for those that it leads to.
  std::span<const Variable> from(Variable x, const auto& step) {
    for (const Variable old : reached_) is_reached_[old] = 0;
    reached_.clear();
    visit(x);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
    for (std::size_t next = 0; next < reached_.size(); ++next) step(reached_[next]);
    return reached_;
  }
  void visit(Variable x) {
    if (is_reached_[x] != 0) return;
    is_reached_[x] = 1;
    reached_.push_back(x);
  }

  [[nodiscard]] bool contains(Variable x) const { return is_reached_[x] != 0; }

 private:
  std::span<const Variable> follow(const MixedGraph& graph, Variable x,
                                   Variables MixedGraph::Node::* links) {
    return from(x, [&](Variable at) {
      for (const Variable next : graph[at].*links) visit(next);
    });
  }

  Variables reached_;
  std::vector<std::uint8_t> is_reached_;
};

}  // namespace quadrat::bccd
