#pragma once

#include <vector>

#include "core/rqa/comparison.hpp"
#include "core/series/random.hpp"

namespace quadrat::rqa {

/// Twins are vectors with the same neighbours. A twin surrogate follows the trajectory, and at a
/// twin may go on from any of the others, as in Thiel, Romano, Kurths, Rolfs and Kliegl, "Twin
/// surrogates to test for complex synchronisation".
class Twins {
 public:
  Twins(const Criteria& criteria, Index vectors, const Context& context);

  /// Returns how many vectors have a twin.
  [[nodiscard]] Index count() const;
  /// Returns the numbers of a surrogate's vectors.
  [[nodiscard]] std::vector<Index> walk(Random& random) const;

 private:
  /// Vectors that are closer in time lie on one pass of the trajectory, and are no twins.
  static constexpr Index kMinDistance = 7;

  /// Each group has the vectors with one set of neighbours, in ascending order.
  std::vector<std::vector<Index>> groups_;
  std::vector<Index> group_of_;
};

}  // namespace quadrat::rqa
