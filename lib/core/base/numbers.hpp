#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace quadrat {

inline constexpr double kMissingValue = std::numeric_limits<double>::quiet_NaN();

/// An object, so that the algorithms which take it inline it.
// NOLINTNEXTLINE(readability-identifier-naming): it is used as a function
inline constexpr auto is_missing = [](double value) { return std::isnan(value); };

inline bool has_gap(std::span<const double> values) {
  return std::ranges::any_of(values, is_missing);
}

/// Leaves out the missing values, and is missing itself if all are.
inline double mean_of_defined(std::span<const double> values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? sum / count : kMissingValue;
}

constexpr double square(double x) {
  return x * x;
}

/// This is how far two right distances may be apart, since each is within 1e-6 of the exact one.
inline constexpr double kDistanceTolerance = 2e-6;

}  // namespace quadrat
