#pragma once

#include <vector>

#include "core/bccd/knowledge.hpp"

namespace quadrat::bccd {

/// What the user knows, in the form in which the search asks for it.
class Constraints {
 public:
  explicit Constraints(Index variables) : variables_(variables) {}
  /// Variable k of the search is variable `order[k]` of the knowledge.
  Constraints(const Knowledge& knowledge, const Variables& order);

  /// Says that no directed path leads from a to b.
  void rule_out_cause(Pair pair) { add(pair, kNoPath); }
  /// These two are about the edge a -> b.
  void forbid(Pair pair) { add(pair, kForbidden); }
  void require(Pair pair) {
    add(pair, kRequired);
    required.push_back(pair);
  }

  [[nodiscard]] bool may_cause(Pair pair) const { return !has(pair, kNoPath); }
  [[nodiscard]] bool may_be_parent(Pair pair) const { return !has(pair, kNoPath | kForbidden); }
  [[nodiscard]] bool is_required(Pair pair) const { return has(pair, kRequired); }
  [[nodiscard]] bool allows(Pair pair, EdgeType type) const {
    if (is_empty()) return true;
    const Pair reverse = pair.reversed();
    return (type == EdgeType::forward ? may_be_parent(pair) : !is_required(pair)) &&
           (type == EdgeType::backward ? may_be_parent(reverse) : !is_required(reverse));
  }
  [[nodiscard]] bool is_empty() const { return flags_.empty(); }

  std::vector<Pair> required;

 private:
  static constexpr unsigned kNoPath = 1;
  static constexpr unsigned kForbidden = 2;
  static constexpr unsigned kRequired = 4;

  void add(Pair pair, unsigned flag) {
    flags_.resize(variables_ * variables_);
    flags_[pair.a * variables_ + pair.b] |= static_cast<std::uint8_t>(flag);
  }
  [[nodiscard]] bool has(Pair pair, unsigned flags) const {
    return !is_empty() && (flags_[pair.a * variables_ + pair.b] & flags) != 0;
  }

  Index variables_;
  std::vector<std::uint8_t> flags_;
};

/// Tells whether a graph is still ancestral, and true to the knowledge, after a change of edges.
class AncestralCheck {
 public:
  AncestralCheck(Index variables, const Constraints& constraints)
      : constraints_(constraints), above_(variables), below_(variables) {}

  /// Call it for each pair that has changed, once all have.
  bool accepts(const MixedGraph& graph, Pair pair);

 private:
  const Constraints& constraints_;
  Walk above_;
  Walk below_;
};

}  // namespace quadrat::bccd
