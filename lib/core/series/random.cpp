#include "core/series/random.hpp"

#include <cmath>

#include "core/base/portable_math.hpp"

namespace quadrat {
namespace {

struct DiscPoint {
  double x;
  double y;
  [[nodiscard]] double squared_radius() const { return x * x + y * y; }
};

/// Uniform in the unit disc, and off its axis so that one may divide by y.
DiscPoint point_in_disc(Random& random) {
  while (true) {
    const DiscPoint point{2 * random.uniform() - 1, 2 * random.uniform() - 1};
    if (point.squared_radius() < 1 && point.y != 0) return point;
  }
}

}  // namespace

double Random::uniform() {
  return static_cast<double>(engine_() >> 11) * 0x1p-53;
}

double Random::normal() {
  // Marsaglia's polar method.
  const DiscPoint point = point_in_disc(*this);
  const double s = point.squared_radius();
  return point.x * std::sqrt(-2 * portable::log(s) / s);
}

double Random::exponential() {
  return std::abs(portable::log(1 - uniform()));
}

double Random::cauchy() {
  const DiscPoint point = point_in_disc(*this);
  return point.x / point.y;
}

}  // namespace quadrat
