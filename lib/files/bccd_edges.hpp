#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/bccd.hpp"

namespace quadrat::bccd {

/// An edge of a result, as it is shown. A single arrowhead is at `to`.
struct ShownEdge {
  struct End {
    std::string name;
    Index mark;
    /// It is undefined for a circle.
    double reliability;
    double stability;
  };

  [[nodiscard]] std::string marks() const {
    return {std::string_view(" o<-")[from.mark], '-', std::string_view(" o>-")[to.mark]};
  }
  /// Returns its reliabilities, and after a bootstrap its stabilities, by their names.
  [[nodiscard]] std::vector<std::pair<const char*, double>> numbers(bool with_stability) const;

  End from;
  End to;
  double reliability;
  double stability;
};

inline bool has_stability(const Document& result) {
  return result.arrays.contains("edge_stability");
}

std::vector<ShownEdge> edges_of(const Document& result);

}  // namespace quadrat::bccd
