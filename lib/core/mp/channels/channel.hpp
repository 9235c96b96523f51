#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/mp/keys.hpp"
#include "core/mp/problem.hpp"

/// Raw distances, several channels and streams share one recurrence, which carries a bound on its
/// own rounding error along each diagonal. A cell is passed over if even its least possible
/// distance beats no neighbour. Otherwise, if the bound is too wide to rank it, the diagonal starts
/// afresh from the samples.
namespace quadrat::mp {

/// Holds what the recurrence needs of the windows of one channel, as arrays of terms. Positions
/// count from the start of its stretch.
class Channel {
 public:
  /// Vector code reads this far beyond the last window or sample.
  static constexpr Index kPadding = 64;

  enum Term : std::uint8_t {
    kSamples,
    /// This is the squared norm of a normalised window: its length, or 0 if it is flat. It is 0 for
    /// a raw window too, and infinite for one that is missing.
    kSquares,
    /// For raw windows these are the sample that enters and the one that leaves, and for normalised
    /// ones df and dg.
    kFirstSteps,
    kSecondSteps,
    /// The rest is for normalised windows, whose values are their centred samples times the scale.
    kScales,
    /// The error of a step is at most the unit roundoff times the product of two of these.
    kWeights,
    kMeans,
    kMeanErrors
  };

  struct Layout {
    /// The samples are scaled by 2 to this power.
    int exponent;
    bool is_raw;
    /// This is its place among the channels.
    Index number = 0;
    /// It has room for so many more windows.
    Index room = 0;
  };

  /// The samples have no gaps.
  Channel(std::vector<double> samples, std::vector<Windows::Kind> kinds, const Layout& layout,
          int threads);

  /// Adds all windows of `tail` but its first, which is the last of these.
  void extend(const Channel& tail);

  [[nodiscard]] const double* operator[](Term term) const {
    return &terms_[first_ + term * stride_];
  }
  /// Returns all arrays, which lie stride() apart.
  [[nodiscard]] std::span<const double> all_terms() const {
    return std::span(terms_).subspan(first_);
  }
  [[nodiscard]] Index stride() const { return stride_; }

  Index size;

 private:
  std::span<double> values_of(Term term);

  Index length_;
  Index stride_;
  Index first_;
  std::vector<double> terms_;
};

/// Returns how far apart to put arrays of this size, of each of which a row reads a few lines of
/// the cache. At a multiple of the page size they would all compete for the same few sets.
constexpr Index stride_for(Index size) {
  constexpr Index kPage = 512;
  constexpr Index kRead = 72;
  return size < kPage ? size : round_up(size, kPage) + kRead;
}

using Channels = std::vector<Channel>;

/// This is the state of one diagonal in one channel: the summed powers of the differences of raw
/// windows, or the covariance of normalised ones.
struct Sum {
  static constexpr double kUnit = 0x1p-51;
  /// A diagonal that has not started has this error, and so passes every test.
  static constexpr double kUnknown = 0x1p1000;

  double value = 0;
  /// The value is off by at most kUnit times this.
  double error = kUnknown;
};

/// Says how two windows are compared. kernels/mp/channels.cl does the same on a device.
struct Metric {
  explicit Metric(const Parameters& parameters);

  /// Computes the sum for one channel from the samples, and returns the distance.
  double restart(const Channel& a, Index i, const Channel& b, Index j, Sum& sum) const;
  [[nodiscard]] double between(const Channel& a, Index i, const Channel& b, Index j) const;
  /// Returns whether a sum is exact enough to rank its cell.
  [[nodiscard]] bool is_sharp(const Channel& a, Index i, const Channel& b, Index j, Sum sum) const {
    if (is_raw) return Sum::kUnit * sum.error <= 1e-9 * sum.value;
    const double scale = 2 * a[Channel::kScales][i] * b[Channel::kScales][j];
    const double value = a[Channel::kSquares][i] + b[Channel::kSquares][j] - scale * sum.value;
    // The distance is then right to 1e-7, which with a key's unit and the slack stays within 1e-6.
    return scale == 0 || square(scale * (Sum::kUnit * sum.error) + margin) <= 1e-14 * value;
  }
  /// Returns the distance that a sum stands for, after restarting it if that is in doubt.
  double settle(const Channel& a, Index i, const Channel& b, Index j, Sum& sum) const;
  /// Puts the distances in each channel in the order in which they count.
  void to_ranks(std::span<double> distances) const;
  /// Turns the distances in each channel into those of the levels.
  void to_levels(std::span<double> distances) const;

  /// These two go between a distance and the sum that it comes from.
  [[nodiscard]] double raised(double distance) const {
    return power == 2 ? distance * distance : std::pow(distance, power);
  }
  [[nodiscard]] double root(double sum) const {
    return power == 2 ? std::sqrt(sum) : std::pow(sum, 1 / static_cast<double>(power));
  }
  /// Returns the power of two by which samples up to this size are scaled, so that no sum
  /// overflows.
  [[nodiscard]] int exponent_for(double largest) const {
    constexpr int kOfSquares = 800;
    return quadrat::exponent_for(largest) - kOfSquares / 2 +
           kOfSquares / std::max(static_cast<int>(power), 2);
  }

  /// A raw key has the leading 33 bits of a float64, and so ranks to 2.4e-7 of the distance.
  [[nodiscard]] Key key_of(double distance, Index index) const {
    if (!is_raw) return make_key(distance, index);
    return (std::bit_cast<Key>(distance) >> (kIndexBits - 1) << kIndexBits) |
           static_cast<Key>(index);
  }
  /// A candidate is worth a look if it may be nearer than this.
  [[nodiscard]] double to_beat(double distance) const {
    return distance - Tolerance::kSlack * (is_raw ? std::min(distance, 0x1p1000) : 1);
  }
  [[nodiscard]] double distance_of(Key key) const {
    if (key == kNoNeighbour) return std::numeric_limits<double>::infinity();
    return is_raw ? std::bit_cast<double>(key >> kIndexBits << (kIndexBits - 1))
                  : static_cast<double>(key >> kIndexBits) * kDistanceUnit;
  }

  Index window;
  bool is_raw;
  Index power;
  /// The first so many channels count at every level, and the others are ranked.
  Index included;
  bool is_largest_first;
  /// This covers the rounding of the scales, and of turning a covariance into a squared distance.
  double margin;
};

/// Holds some windows of both series of a join, on one scale.
struct ChannelPair {
  ChannelPair(const Problem& problem, Range rows, Range columns, int threads);

  [[nodiscard]] const Channels& of_columns() const {
    return own_columns.empty() ? of_rows : own_columns;
  }
  /// Returns the distance of two windows in each channel, in the order of Problem::channel_order.
  void measure(Index row, Index column, std::span<double> distances) const;

  Metric metric;
  Index first_row;
  Index first_column;
  Channels of_rows;
  /// It is empty if the rows and the columns are of one stretch.
  Channels own_columns;
  /// Raw distances are scaled by 2 to this power.
  int exponent = 0;
};

}  // namespace quadrat::mp
