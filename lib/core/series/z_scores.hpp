#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// A power of two near the largest magnitude, whose inverse is a float64 too. 1 for zeros.
double magnitude_of(std::span<const double> samples);

/// Returns them with mean 0 and population deviation 1, or all 0 if the samples are equal. Accurate
/// at any offset and scale, and the same bits on every platform. No sample may be missing.
std::vector<double> z_scores(std::span<const double> samples);
/// Takes the mean and the deviation from the first `measured` samples alone.
std::vector<double> z_scores(std::span<const double> samples, Index measured);

}  // namespace quadrat
