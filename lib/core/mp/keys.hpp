#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "core/base/index.hpp"

namespace quadrat::mp {

/// A neighbour as one number: its distance in fixed point above its index. The smaller key is the
/// better neighbour, so threads and GPUs keep the best by an atomic minimum, without locks.
using Key = std::uint64_t;

inline constexpr Key kNoNeighbour = ~Key{0};
inline constexpr int kIndexBits = 31;
inline constexpr int kUnitBits = 23;
inline constexpr double kDistanceUnit = 1.0 / (1 << kUnitBits);

inline Key make_key(double distance, Index index) {
  return (static_cast<Key>(static_cast<Index>(distance / kDistanceUnit)) << kIndexBits) |
         static_cast<Key>(index);
}

inline Index index_of(Key key) {
  return static_cast<Index>(key & ((Key{1} << kIndexBits) - 1));
}

/// Says how the tuned paths stay within 1e-6 of the exact distance while they compare correlations
/// from a recurrence. Since d² = 2 m (1 - correlation), an error e in a correlation is one of
/// m e / d in the distance.
///
/// - The recurrence starts afresh before its error can pass `error`.
/// - Up to the correlation `trusted`, that is at most 2e-7 in distance. Above it, a candidate's
///   distance is computed from the samples.
/// - A candidate is passed over unless it may beat the best by kSlack, so that ties cost nothing.
///
/// With the key's unit, the chosen neighbour is at most 7.2e-7 further than the nearest. Its
/// distance is then computed from the samples.
struct Tolerance {
  static constexpr double kSlack = 4e-7;

  explicit Tolerance(Index window) : twice_window(2 * static_cast<double>(window)) {
    const double least_trusted_distance = 0.03 * std::sqrt(window);
    trusted = 1 - least_trusted_distance * least_trusted_distance / twice_window;
    error = kSlack * least_trusted_distance / twice_window;
  }

  [[nodiscard]] double distance_at(double correlation) const {
    return std::sqrt(twice_window * (1 - correlation));
  }

  /// A candidate is worth a look if it may be nearer than this.
  static double to_beat(Key best) {
    return static_cast<double>(static_cast<Index>(best >> kIndexBits)) * kDistanceUnit - kSlack;
  }

  /// The least correlation, as the recurrence gives it, of a candidate worth a look.
  [[nodiscard]] double threshold(Key best) const {
    const double distance = to_beat(best);
    return distance > 0 ? 1 - error - distance * distance * (1 / twice_window)
                        : std::numeric_limits<double>::infinity();
  }

  double twice_window;
  double trusted;
  double error;
};

}  // namespace quadrat::mp
