#include "core/series/jump.hpp"

namespace quadrat {

std::optional<Index> count_before_jump(std::span<const double> distances) {
  constexpr double kMinRatio = 1.3;
  std::optional<Index> count;
  double largest = kMinRatio;
  for (Index k = 1; k < std::ssize(distances); ++k) {
    const double floor = distances[distances.size() / 2] / 4;
    if (const double ratio = (distances[k] + floor) / (distances[k - 1] + floor); ratio > largest) {
      largest = ratio;
      count = k;
    }
  }
  return count;
}

}  // namespace quadrat
