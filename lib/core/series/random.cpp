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

/// This is the method of Marsaglia and Tsang, for a shape of at least 1.
double gamma_variate(double shape, Random& random) {
  const double d = shape - 1.0 / 3;
  while (true) {
    const double x = random.normal();
    const double root = 1 + x / std::sqrt(9 * d);
    const double v = root * root * root;
    if (v > 0 && -random.exponential() < x * x / 2 + d * (1 - v + portable::log(v))) return d * v;
  }
}

std::uint64_t seed_of_part(std::uint64_t seed, std::initializer_list<std::int64_t> part) {
  for (const std::int64_t number : part) seed = (seed + 1) * 0x9e3779b97f4a7c15U + number;
  return seed;
}

}  // namespace

Random::Random(std::uint64_t seed, std::initializer_list<std::int64_t> part)
    : engine_(seed_of_part(seed, part)) {}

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

std::int64_t Random::binomial(std::int64_t trials, double probability) {
  if (trials == 0 || probability <= 0) return 0;
  if (probability > 0.5) return trials - binomial(trials, 1 - probability);
  const auto n = static_cast<double>(trials);
  constexpr double kMaxMeanToInvert = 64;
  if (n * probability > kMaxMeanToInvert) {
    // Each trial is a uniform number, and the one of a given rank has a beta distribution. Those on
    // one side of it are settled. The rank of the mean leaves only about its root to settle.
    const auto rank = static_cast<std::int64_t>(n * probability);
    const double below = gamma_variate(static_cast<double>(rank), *this);
    const double x = below / (below + gamma_variate(static_cast<double>(trials + 1 - rank), *this));
    return x >= probability ? binomial(rank - 1, probability / x)
                            : rank + binomial(trials - rank, (probability - x) / (1 - x));
  }
  const double log_of_failure =
      probability < 1e-6 ? -probability * (1 + probability / 2) : portable::log(1 - probability);
  const double odds = probability / (1 - probability);
  double mass = portable::exp(n * log_of_failure);
  double left = uniform();
  std::int64_t successes = 0;
  // Rounding may leave a little over at the end, where the masses vanish.
  for (; left > mass && mass > 0x1p-200 && successes < trials; ++successes) {
    left -= mass;
    mass *= odds * static_cast<double>(trials - successes) / static_cast<double>(successes + 1);
  }
  return successes;
}

}  // namespace quadrat
