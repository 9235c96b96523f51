#pragma once

#include <array>
#include <vector>

#include "core/mp/float_windows.hpp"

/// The lower bound that rules out a whole run of cells on a diagonal.
///
/// The L windows from some first one on all contain the same stretch of samples, their core. Take a
/// row's core and a column's, centre both, and let θ be the angle between them. Within the cores,
/// any two of those windows are, after z-normalising, multiples of the centred cores plus
/// constants. So their difference is at least as long as the part of either multiple that is
/// perpendicular to the other. With N as the norm of either centred window, and C as that of its
/// core,
///
///     sin² θ <= 2 (1 - correlation) (N / C)²,
///
/// where an obtuse angle counts as a right one. So no cell of the run is within the bound of its
/// window if the squared sine is beyond a limit, for which either side's N / C will do. That
/// matters where a spike enters a window and is not yet in its core.
///
/// A core's features are the means of its equal parts (the piecewise aggregate approximation) and
/// the norm of what they leave, as a unit vector. By Cauchy and Schwarz, the product of two such
/// vectors is at least cos θ. So a small matrix product decides L cells with each of its entries.
namespace quadrat::mp {

struct CoreShape {
  /// The most parts are one fewer, and unused features are 0.
  static constexpr Index kFeatures = 32;
  /// A run is a multiple of this long, which fills any vector.
  static constexpr Index kRunUnit = 16;
  /// With a shorter window, the cores would be too small a part of it.
  static constexpr Index kMinWindow = 3 * kRunUnit;

  explicit CoreShape(Index window);

  /// This is L.
  Index run;
  Index part_length;
  Index parts;
  /// The first part begins this far into the first window.
  Index start;
};

/// The cores of a series. Any window can be the first of a column's run, and every L-th is the
/// first of a block, which is what the runs of rows are.
class Cores {
 public:
  using Features = std::array<float, CoreShape::kFeatures>;

  /// These are the largest values among the windows of a run. The run matters to one side if the
  /// squared sine is within both its `sine` and its `gap` times the other side's `ratio`.
  struct Limits {
    /// This is 2 (1 - correlation) at the bound.
    float gap;
    /// This is (N / C)².
    float ratio;
    /// This is the product of the two.
    float sine;
  };

  /// Rounding moves the vector of features by less than 600 units of float32, since the mean of a
  /// part is a sum of at most 30 rises. This covers two such vectors, their product and its square.
  static constexpr float kMargin = 0x1p-13F;
  /// These two cover the rounding of a bound, and that of the norms, in the squared sine.
  static constexpr float kBoundMargin = 0x1p-20F;
  static constexpr float kSineFactor = 2 * (1 + 0x1p-12F);
  /// A smaller core is so small beside its windows that it counts as flat, for which any angle will
  /// do.
  static constexpr float kMinSquaredNorm = 0x1p-110F;

  Cores(const Windows& exact, const FloatWindows& windows, int threads);

  [[nodiscard]] Index blocks() const { return std::ssize(features); }

  CoreShape shape;
  /// For the part that begins at each sample: how much greater the next part's mean is, times the
  /// root of their length, and its sum of squared deviations. Neither suffers from an offset.
  std::vector<float> rises;
  std::vector<float> scatters;
  /// These have an element for each block.
  std::vector<Features> features;
  std::vector<float> squared_norms;
  /// They hold for any run that begins in the block.
  std::vector<Rounding> roundings;

 private:
  void measure_parts(const Windows& exact, Range starts);
  void measure_block(Index block);
};

}  // namespace quadrat::mp
