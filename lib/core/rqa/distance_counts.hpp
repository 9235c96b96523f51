#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::rqa {

/// These are the bits of a distance. Their order is that of the numbers, as none is negative.
using Key = std::uint64_t;

inline constexpr Key kUnknownKey = ~Key{0};

/// It is beyond every distance but those of missing values.
template <class Real>
inline constexpr Real kFar = std::numeric_limits<Real>::max();

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Real>
Key key_of(Real distance) {
  return std::bit_cast<BitsOf<Real>>(distance);
}

template <class Real>
Real from_key(Key key) {
  return std::bit_cast<Real>(static_cast<BitsOf<Real>>(key));
}

/// Counts the distances below an interval, and makes a histogram of those in it.
struct DistanceCounts {
  struct Bin {
    void add(const Bin& other) {
      *this = {cells + other.cells, std::min(least, other.least), std::max(most, other.most)};
    }

    Index cells = 0;
    Key least = std::numeric_limits<Key>::max();
    Key most = 0;
  };

  struct Distance {
    Key key;
    Index cells;
  };

  DistanceCounts(Key from, Key to, Index count) : low(from), high(to), bins(count) {
    while ((high - low) >> shift >= bins.size()) ++shift;
  }

  void add(Key distance, Index cells) {
    bins[(distance - low) >> shift].add({cells, distance, distance});
  }
  void add(const DistanceCounts& other) {
    below += other.below;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) bins[bin].add(other.bins[bin]);
    listed.insert(listed.end(), other.listed.begin(), other.listed.end());
  }

  Key low;
  Key high;
  /// A bin spans 2 to this power keys.
  Key shift = 0;
  Index below = 0;
  std::vector<Bin> bins;
  /// The CPU also lists some distances of the interval. If that is all of them, they spare a pass.
  std::vector<Distance> listed;
};

}  // namespace quadrat::rqa
