#include "core/base/portable_math.hpp"

#include <cmath>
#include <numbers>

namespace quadrat::portable {

double log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // log m = 2 artanh s, and |s| < 0.172 makes the series converge by the power 23.
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int power = 23; power >= 1; power -= 2) series = series * (s * s) + 1.0 / power;
  return exponent * std::numbers::ln2 + 2 * s * series;
}

double sin_turns(double turns) {
  // Both reductions are exact, and leave at most a quarter turn.
  double reduced = turns - std::round(turns);
  if (std::abs(reduced) > 0.25) reduced = std::copysign(0.5, reduced) - reduced;
  const double x = 2 * std::numbers::pi * reduced;
  double series = 1;
  for (int power = 23; power >= 3; power -= 2)
    series = 1 - series * (x * x) / (power * (power - 1));
  return x * series;
}

}  // namespace quadrat::portable
