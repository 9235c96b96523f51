#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "core/dtw/collector.hpp"
#include "core/dtw/query.hpp"

/// The definitions once more, in long double and sharing no code with the library.
namespace quadrat::dtw::brute_force {

inline std::vector<long double> prepared(std::span<const double> samples, bool raw) {
  std::vector<long double> values(samples.begin(), samples.end());
  if (raw) return values;
  const auto count = static_cast<long double>(values.size());
  for (long double& value : values) value -= samples.back();
  const long double mean = std::reduce(values.begin(), values.end()) / count;
  long double variance = 0;
  for (const long double value : values) variance += (value - mean) * (value - mean) / count;
  for (long double& value : values)
    value = variance == 0 ? 0 : (value - mean) / std::sqrt(variance);
  return values;
}

inline double distance(std::span<const double> window, std::span<const double> query, Index band,
                       bool raw) {
  const std::vector<long double> a = prepared(window, raw);
  const std::vector<long double> b = prepared(query, raw);
  const Index size = std::ssize(a);
  std::vector<std::vector<long double>> costs(size + 1,
                                              std::vector<long double>(size + 1, kInfinity));
  costs[0][0] = 0;
  for (Index i = 1; i <= size; ++i) {
    for (Index j = std::max<Index>(1, i - band); j <= std::min(size, i + band); ++j) {
      costs[i][j] = (a[i - 1] - b[j - 1]) * (a[i - 1] - b[j - 1]) +
                    std::min({costs[i - 1][j], costs[i][j - 1], costs[i - 1][j - 1]});
    }
  }
  return static_cast<double>(std::sqrt(costs[size][size]));
}

inline std::vector<Match> greedy(std::vector<Match> all, const Selection& selection) {
  std::erase_if(all, [&](const Match& match) { return match.distance > selection.threshold; });
  std::vector<Match> picks;
  while (!all.empty() && (selection.top == Selection::kAll || std::ssize(picks) < selection.top)) {
    picks.push_back(std::ranges::min(all));
    std::erase_if(all, [&](const Match& match) {
      return std::abs(match.start - picks.back().start) <= selection.exclusion;
    });
  }
  return picks;
}

}  // namespace quadrat::dtw::brute_force
