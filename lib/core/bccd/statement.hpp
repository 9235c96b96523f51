#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

#include "core/base/names.hpp"

namespace quadrat::bccd {

inline constexpr int kMaxSetSize = 5;

using Variable = std::int16_t;
inline constexpr Variable kNone = -1;

/// Its variables ascend, and the rest is filled with kNone.
using VariableSet = std::array<Variable, kMaxSetSize>;
inline constexpr VariableSet kEmptySet{kNone, kNone, kNone, kNone, kNone};

/// To cause is to have a directed path. Equally probable statements are taken in this order.
enum class Kind : std::uint8_t {
  /// a causes b.
  cause,
  not_cause,
  /// a causes b or c, with b < c.
  cause_or,
  /// a and b are not adjacent, with a < b.
  no_edge,
  /// Nor is there any open path between them.
  independent
};
inline constexpr Names<Kind, 5> kKinds{{{"cause", Kind::cause},
                                        {"not_cause", Kind::not_cause},
                                        {"cause_or", Kind::cause_or},
                                        {"no_edge", Kind::no_edge},
                                        {"independent", Kind::independent}}};

struct Statement {
  Kind kind;
  Variable a;
  Variable b;
  Variable c = kNone;

  /// Returns the same about `names[a]` and so on. They must ascend for the order of the variables
  /// to hold.
  template <class Variables>
  [[nodiscard]] Statement about(const Variables& names) const {
    return {kind, names[a], names[b], c == kNone ? kNone : names[c]};
  }

  [[nodiscard]] std::uint64_t key() const {
    return std::bit_cast<std::uint64_t>(std::array{static_cast<Variable>(kind), a, b, c});
  }

  auto operator<=>(const Statement&) const = default;
};

/// A statement with its probability. In the published method that is the greatest that any set of
/// variables gave it.
struct ScoredStatement {
  Statement statement;
  double probability = 0;
  VariableSet set = kEmptySet;

  bool operator==(const ScoredStatement&) const = default;
};

/// Puts the most probable first. Those that agree to 12 decimals go by kind, then by variable.
inline void rank(std::vector<ScoredStatement>& statements) {
  std::ranges::sort(statements, {}, [](const ScoredStatement& item) {
    return std::pair(-std::rint(item.probability * 1e12), item.statement);
  });
}

}  // namespace quadrat::bccd
