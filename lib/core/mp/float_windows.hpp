#pragma once

#include <vector>

#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

/// Holds one series' share in the rounding error of a covariance that is computed in float32.
/// float_windows.cpp has the proof.
struct Rounding {
  /// Bounds the error anywhere on a diagonal that runs through these rows and those columns.
  [[nodiscard]] float margin_with(Rounding other) const {
    return sums * other.sums + norm * other.offset + offset * other.norm;
  }

  float sums;
  float norm;
  float offset;
};

/// The windows of a stretch in float32, for the kernels that screen.
class FloatWindows {
 public:
  /// The samples are those of Windows times this, so that no covariance overflows.
  static constexpr double kScale = 0x1p-360;
  /// Kernels read this far beyond the last window or sample, and find zeros.
  static constexpr Index kPadding = 4096;

  /// Returns whether float32 has the range for the quietest window beside the largest sample.
  static bool can_hold(const Windows& windows);

  FloatWindows(const Side& side, int threads);

  /// It is for a diagonal that starts from the samples, with at most `additions` in a row, and then
  /// takes steps within `range`. This takes time in proportion to the range.
  [[nodiscard]] Rounding rounding_of(Range range, Index additions) const;
  /// Does the same quickly, for a somewhat wider range.
  [[nodiscard]] Rounding rounding_around(Range range, Index additions) const;

  Index length;
  Index size;
  /// A typical mean has been taken off these two.
  std::vector<float> samples;
  std::vector<float> means;
  std::vector<float> df;
  std::vector<float> dg;
  /// These two are 0 for a window that is not ordinary.
  std::vector<float> norms;
  std::vector<float> inverse_norms;

 private:
  struct Weights {
    void add(const Weights& other);

    double steps = 0;
    double norm = 0;
    double mean = 0;
  };
  static constexpr Index kBlock = 128;

  [[nodiscard]] Weights weights_of(Range range) const;
  [[nodiscard]] Rounding rounding(const Weights& weights, Index additions) const;

  const Windows* exact_;
  std::vector<Weights> blocks_;
};

}  // namespace quadrat::mp
