#include "core/base/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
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

double exp(double x) {
  // The first part of ln 2 has so few bits that its multiples are exact.
  constexpr double kLn2High = 0x1.62e42feep-1;  // NOLINT(modernize-use-std-numbers)
  constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
  x = std::clamp(x, -800.0, 800.0);
  const double exponent = std::round(x / std::numbers::ln2);
  const double rest = x - exponent * kLn2High - exponent * kLn2Low;
  double series = 1;
  for (int power = 14; power >= 1; --power) series = 1 + series * rest * (1.0 / power);
  return std::ldexp(series, static_cast<int>(exponent));
}

double normal_quantile(double probability) {
  // The two rational approximations are those of P. J. Acklam.
  const auto polynomial = [](double x, std::initializer_list<double> coefficients) {
    double sum = 0;
    for (const double coefficient : coefficients) sum = sum * x + coefficient;
    return sum;
  };
  const double offset = probability - 0.5;
  if (std::abs(offset) <= 0.47575) {
    const double x = offset * offset;
    return offset *
           polynomial(x, {-39.69683028665376, 220.9460984245205, -275.9285104469687,
                          138.3577518672690, -30.66479806614716, 2.506628277459239}) /
           polynomial(x, {-54.47609879822406, 161.5858368580409, -155.6989798598866,
                          66.80131188771972, -13.28068155288572, 1});
  }
  const double x = std::sqrt(-2 * log(std::min(probability, 1 - probability)));
  return std::copysign(
      polynomial(x, {-0.007784894002430293, -0.3223964580411365, -2.400758277161838,
                     -2.549732539343734, 4.374664141464968, 2.938163982698783}) /
          polynomial(x, {0.007784695709041462, 0.3224671290700398, 2.445134137142996,
                         3.754408661907416, 1}),
      offset);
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
