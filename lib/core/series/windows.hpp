#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/series/timeline.hpp"

namespace quadrat {

/// The windows of a stretch of a series, with what it takes to z-normalise each to full accuracy,
/// whatever its offset and whatever stands beside it. Positions count from the stretch's start.
struct Windows {
  enum class Kind : std::uint8_t { ordinary, flat, missing };

  /// Vector code may read this far beyond the last sample or mean.
  static constexpr Index kPadding = 64;

  /// NaN marks a missing sample. Each window is measured on its own, in time proportional to its
  /// length.
  Windows(std::vector<double> stretch, std::vector<Kind> classified, int threads);

  [[nodiscard]] Index size() const { return std::ssize(kinds); }
  [[nodiscard]] double centred(Index window, Index sample) const {
    return (samples[sample] - means[window]) - mean_errors[window];
  }

  Index length;
  /// The samples are scaled by 2 to this power, so that no square overflows.
  int exponent = 0;
  /// A gap repeats its neighbour's value.
  std::vector<double> samples;
  /// The mean is the sum of the two: beside a large offset, one number is too coarse.
  std::vector<double> means;
  std::vector<double> mean_errors;
  /// These are the norms of the centred windows.
  std::vector<double> norms;
  /// 0 for a window that is not ordinary.
  std::vector<double> inverse_norms;
  std::vector<Kind> kinds;
};

/// Fills each gap with the value before it, since a zero would be a spike in a series with an
/// offset. Returns the largest magnitude.
double fill_gaps(std::span<double> samples);
/// Returns the power of two that takes the largest sample to about 2^400. Products of two norms
/// then stay far from both ends of float64.
int exponent_for(double largest);
void scale(std::span<double> values, int exponent);

/// The samples begin at row `first` of their series. A window that spans a jump in time is missing.
std::vector<Windows::Kind> classify_windows(std::span<const double> samples, Index window,
                                            double flat_tolerance, const Timeline& time = {},
                                            Index first = 0);

/// The z-normalised Euclidean distance, from the samples. A flat window is 0 from a flat one and
/// sqrt(length) from any other; one with a missing sample is infinitely far from all.
double distance(const Windows& a, Index i, const Windows& b, Index j);

/// The sums of the centred products of window i of `a` with windows j, j + 1, ... of `b`.
void covariances(const Windows& a, Index i, const Windows& b, Index j, std::span<double> sums);

}  // namespace quadrat
