#include "core/bccd/pag.hpp"

#include <algorithm>
#include <set>

#include "core/base/threads.hpp"

namespace quadrat::bccd {
namespace {

/// Starts from circles, and reveals each mark of the graph that a rule settles.
class Orientation {
 public:
  explicit Orientation(const MixedGraph& graph)
      : graph_(graph), around_(graph.size()), shown_(graph.size()), walk_(graph.size()) {
    for (Variable x = 0; x < graph.size(); ++x) {
      around_[x] = graph.neighbours(x);
      shown_[x].assign(around_[x].size(), Mark::circle);
    }
  }

  /// Returns whether it has revealed any.
  bool reveal(const auto& is_settled) {
    bool has_changed = false;
    for (Variable a = 0; a < graph_.size(); ++a) {
      for (std::size_t k = 0; k < around_[a].size(); ++k) {
        const Pair pair{a, around_[a][k]};
        if (shown_[a][k] != Mark::circle || !is_settled(pair)) continue;
        shown_[a][k] = graph_.mark(pair);
        has_changed = true;
      }
    }
    return has_changed;
  }

  /// Returns the mark at b.
  [[nodiscard]] Mark shown(Variable a, Variable b) const {
    const auto found = std::ranges::lower_bound(around_[a], b);
    return found != around_[a].end() && *found == b ? shown_[a][found - around_[a].begin()]
                                                    : Mark::none;
  }

  /// Applies rules 0 to 4 to the mark at b.
  bool follows(Variable a, Variable b) {
    const bool by_neighbours = graph_.mark({a, b}) == Mark::arrowhead
                                   ? is_collider(a, b) || points_away(a, b) || avoids_cycle(a, b)
                                   : points_away(b, a);
    return by_neighbours || is_discriminated(a, b) || is_discriminated(b, a);
  }

  /// Applies rules 8 to 10, which turn a o-> b into a -> b.
  bool must_cause(Variable a, Variable b) {
    if (graph_.edge({a, b}) != EdgeType::forward || !points_at(a, b)) return false;
    const auto is_parent = [&](Variable c) { return is_directed(c, b); };
    if (any_around(a, [&](Variable c) { return is_directed(a, c) && is_parent(c); })) return true;
    std::vector<Pair> steps_to_parents;
    for (const Variable first : around_[a]) {
      if (first == b || !may_lead(a, first)) continue;
      for (const Variable last : ends_of_uncovered_paths(a, first)) {
        if (last == b && are_apart(first, b)) return true;
        if (!is_parent(last)) continue;
        for (const auto [other_first, other_last] : steps_to_parents) {
          if (are_apart(first, other_first) && last != other_last) return true;
        }
        steps_to_parents.push_back({first, last});
      }
    }
    return false;
  }

 private:
  [[nodiscard]] bool points_at(Variable a, Variable b) const {
    return shown(a, b) == Mark::arrowhead;
  }
  [[nodiscard]] bool is_directed(Variable a, Variable b) const {
    return points_at(a, b) && shown(b, a) == Mark::tail;
  }
  [[nodiscard]] bool may_lead(Variable a, Variable b) const {
    return !points_at(b, a) && shown(a, b) != Mark::tail;
  }
  [[nodiscard]] bool are_apart(Variable a, Variable b) const {
    return a != b && shown(a, b) == Mark::none;
  }
  [[nodiscard]] bool any_around(Variable x, const auto& holds) const {
    return std::ranges::any_of(around_[x], holds);
  }

  /// This is rule 0.
  [[nodiscard]] bool is_collider(Variable a, Variable b) const {
    return any_around(
        b, [&](Variable c) { return are_apart(a, c) && graph_.mark({c, b}) == Mark::arrowhead; });
  }

  /// This is rule 1.
  [[nodiscard]] bool points_away(Variable a, Variable b) const {
    return graph_.edge({a, b}) == EdgeType::forward &&
           any_around(a, [&](Variable c) { return points_at(c, a) && are_apart(c, b); });
  }

  /// These are rules 2 and 3.
  [[nodiscard]] bool avoids_cycle(Variable a, Variable b) const {
    return any_around(a, [&](Variable c) {
      if (!points_at(c, b)) return false;
      if (is_directed(a, c) || (points_at(a, c) && is_directed(c, b))) return true;
      return graph_.mark({c, a}) == Mark::tail &&
             any_around(a, [&](Variable d) { return points_at(d, b) && are_apart(c, d); });
    });
  }

  /// This is rule 4, which settles both marks of the edge.
  bool is_discriminated(Variable b, Variable end) {
    bool is_found = false;
    walk_.from(b, [&](Variable at) {
      for (const Variable c : around_[at]) {
        if (at != b && !points_at(c, at)) continue;
        is_found = is_found || (at != b && are_apart(c, end));
        if (points_at(at, c) && is_directed(c, end)) walk_.visit(c);
      }
    });
    return is_found;
  }

  /// Follows the paths that could be directed, and on which no step could be skipped.
  [[nodiscard]] std::set<Variable> ends_of_uncovered_paths(Variable a, Variable first) const {
    std::set<Variable> ends{first};
    std::set<Pair> taken;
    std::vector<Pair> open{{a, first}};
    while (!open.empty()) {
      const auto [before, at] = open.back();
      open.pop_back();
      for (const Variable c : around_[at]) {
        if (c == a || !may_lead(at, c) || !are_apart(before, c)) continue;
        ends.insert(c);
        if (taken.insert({at, c}).second) open.push_back({at, c});
      }
    }
    return ends;
  }

  const MixedGraph& graph_;
  std::vector<Variables> around_;
  /// Has the mark at each of those neighbours.
  std::vector<std::vector<Mark>> shown_;
  Walk walk_;
};

}  // namespace

void make_maximal(MixedGraph& graph) {
  // In an ancestral graph, an inducing path between two that are not adjacent has only bidirected
  // edges, and so has the edge that joins them.
  Walk above_a(graph.size());
  Walk above_b(graph.size());
  Walk district(graph.size());
  Walk path(graph.size());
  std::vector<Pair> missing;
  for (Variable a = 0; a < graph.size(); ++a) {
    const std::span members = district.district(graph, a);
    if (members.size() < 4) continue;
    above_a.ancestors(graph, a);
    for (const Variable b : members) {
      if (b <= a || graph.edge({a, b}) != EdgeType::none) continue;
      above_b.ancestors(graph, b);
      path.from(a, [&](Variable at) {
        for (const Variable next : graph[at].spouses) {
          if (above_a.contains(next) || above_b.contains(next)) path.visit(next);
        }
      });
      if (path.contains(b)) missing.push_back({a, b});
    }
  }
  for (const Pair pair : missing) graph.set(pair, EdgeType::bidirected);
}

std::vector<MarkedEdge> partial_ancestral_graph(const MixedGraph& graph,
                                                const std::function<bool(Pair)>& is_known) {
  Orientation marks(graph);
  if (is_known) marks.reveal(is_known);
  // The rules for tails hold only once all arrowheads are there.
  while (marks.reveal([&](Pair end) { return marks.follows(end.a, end.b); }) ||
         marks.reveal([&](Pair end) { return marks.must_cause(end.b, end.a); }))
    check_cancellation();
  std::vector<MarkedEdge> edges;
  for (const auto [a, b] : graph.pairs())
    edges.push_back({{a, b}, marks.shown(b, a), marks.shown(a, b)});
  return edges;
}

}  // namespace quadrat::bccd
