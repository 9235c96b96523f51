#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace quadrat {

/// Seeded random numbers that are the same on every platform. The standard fixes the engine but
/// not the distributions, so those are ours. Changing them changes every generated series.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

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

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace quadrat
