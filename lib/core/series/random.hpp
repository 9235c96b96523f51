#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace quadrat {

/// Seeded random numbers that are the same on every platform. The standard fixes the engine but
/// not the distributions, so those are ours. Changing them changes every generated series.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  /// Gives each part of some work numbers of its own, so that the parts can run in any order.
  Random(std::uint64_t seed, std::initializer_list<std::int64_t> part);

  /// Returns a number in [0, 1).
  double uniform();
  /// Returns a whole number from 0 to `count` - 1.
  std::size_t below(std::size_t count) { return engine_() % count; }
  /// Mean 0, deviation 1.
  double normal();
  /// Rate 1.
  double exponential();
  /// Location 0, scale 1.
  double cauchy();
  /// Returns the number of successes, in a time that grows with the logarithm of its mean.
  std::int64_t binomial(std::int64_t trials, double probability);

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace quadrat
