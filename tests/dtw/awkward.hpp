#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <ostream>
#include <vector>

#include "core/dtw/collector.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"

namespace quadrat::dtw {

inline std::ostream& operator<<(std::ostream& out, const Match& match) {
  return out << fmt::format("{} at {}", match.distance, match.start);
}

inline constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

inline std::vector<double> plain_series(test::Dice& dice, Index length) {
  using enum Generator;
  return generate(
      {.generator = dice.one_of({walk, walk, weather, normal, cauchy, sine, rossler, repeats}),
       .length = length,
       .seed = dice.between(0, 999)});
}

/// A series and a query, with what breaks running sums and float32.
struct Awkward {
  Awkward(test::Dice& dice, Index query_length, Index windows)
      : series(plain_series(dice, query_length + windows - 1)),
        query(plain_series(dice, query_length)) {
    if (dice.between(0, 1) == 0) {  // a near copy, for which the limit is small beside the errors
      const double blur = dice.one_of({0.0, 1e-7, 1e-4, 1e-2});
      const Index start = dice.between(0, windows - 1);
      for (Index i = 0; i < query_length; ++i) query[i] = series[start + i] + blur * query[i];
    }
    if (dice.between(0, 3) == 0) {  // many ties
      for (double& sample : series) sample = std::round(sample);
    }
    const double scale = dice.one_of({1.0, 1.0, 1.0, 1e-3, 1e-21, 1e-200, 1e200});
    const double offset = dice.one_of({0.0, 0.0, 1e9, -1e9}) * scale;
    for (double& sample : series) sample = sample * scale + offset;
    for (double& sample : query) sample = sample * scale + offset;
    for (Index faults = dice.between(0, 4); faults > 0; --faults) add_fault(dice, scale);
  }

  void add_fault(test::Dice& dice, double scale) {
    const Index at = dice.between(0, std::ssize(series) - 1);
    const std::span stretch = std::span(series).subspan(
        at, std::min(dice.between(1, 2 * std::ssize(query)), std::ssize(series) - at));
    switch (dice.between(0, 5)) {
      case 0:
      case 1:
        stretch[0] = dice.one_of({1e6, -1e12, 1e30, 1e100}) * scale;
        break;
      case 2:
        stretch[0] = kGap;
        break;
      case 3:
        std::ranges::fill(stretch, dice.one_of({0.0, stretch[0]}));
        break;
      case 4:
        for (double& sample : stretch) sample += 1e9 * scale;
        break;
      default:
        for (double& sample : stretch) sample *= 1e-30;
    }
  }

  std::vector<double> series;
  std::vector<double> query;
};

}  // namespace quadrat::dtw
