#include "core/bccd/designs/bayes_factors.hpp"

#include <cmath>

namespace quadrat::bccd {
namespace {

/// Gamma(x + 1/2) / Gamma(x), by its asymptotic series. A difference of lgamma would lose digits
/// for many samples, and differ between platforms.
double gamma_ratio(double x) {
  constexpr double kConvergesFrom = 100;
  if (x < kConvergesFrom) return x / (x + 0.5) * gamma_ratio(x + 1);
  double series = 0;
  for (const double coefficient :
       {869.0 / 4194304, -399.0 / 262144, -21.0 / 32768, 5.0 / 1024, 1.0 / 128, -1.0 / 8, 1.0})
    series = series / x + coefficient;
  return std::sqrt(x) * series;
}

/// More than the weights of all classes together.
constexpr double kAllWeight = 0x1p15;

}  // namespace

BayesFactors::BayesFactors(const Bge& bge, double negligible)
    : exponent(bge.samples + bge.degrees(2)), floor(negligible / kAllWeight) {
  for (Index others = 0; others < std::ssize(coefficients); ++others) {
    const double degrees = bge.degrees(others + 1);
    coefficients[others] =
        gamma_ratio(degrees / 2) / (bge.prior.scale * gamma_ratio((bge.samples + degrees) / 2));
  }
}

}  // namespace quadrat::bccd
