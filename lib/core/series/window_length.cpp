#include "core/series/window_length.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/series/extremes.hpp"
#include "core/series/preparation.hpp"
#include "core/series/z_scores.hpp"

namespace quadrat {
namespace {

constexpr Index kMinSuggestedWindow = 10;

/// Returns how far the statistics of the windows are from those of the whole series, on average.
/// The scores have the mean 0 and the deviation 1.
double gap_of_statistics(std::span<const double> scores, Index window) {
  const auto [least, most] = std::ranges::minmax(scores);
  const auto length = static_cast<double>(window);
  const std::vector<double> lower = sliding_extremes(scores, {0, window}, std::less());
  const std::vector<double> upper = sliding_extremes(scores, {0, window}, std::greater());
  double sum = 0;
  double squares = 0;
  double total = 0;
  for (Index last = 0; last < std::ssize(scores); ++last) {
    const Index first = last - window + 1;
    const double leaving = first > 0 ? scores[first - 1] : 0;
    sum += scores[last] - leaving;
    squares += square(scores[last]) - square(leaving);
    if (first < 0) continue;
    const double mean = sum / length;
    const double deviation = std::sqrt(std::max(0.0, squares / length - square(mean)));
    total += std::sqrt(square(mean) + square(deviation - 1) +
                       square(upper[first] - lower[first] - (most - least)));
  }
  return total / static_cast<double>(std::ssize(scores) - window + 1) / std::sqrt(length);
}

}  // namespace

std::optional<Index> period_of(std::span<const double> samples) {
  constexpr Index kMaxLag = 5000;
  // A peak must rise this far above the lowest value before it.
  constexpr double kMinRise = 0.25;
  const std::vector<double> scores = z_scores(samples);
  const Index size = std::ssize(scores);
  std::vector<double> rises(std::min(size / 4, kMaxLag));
  double lowest = 1;
  for (Index lag = 1; lag < std::ssize(rises); ++lag) {
    check_cancellation();
    const double correlation =
        std::transform_reduce(scores.begin() + lag, scores.end(), scores.begin(), 0.0) /
        static_cast<double>(size);
    lowest = std::min(lowest, correlation);
    rises[lag] = correlation - lowest;
  }
  if (rises.empty() || std::ranges::max(rises) < kMinRise) return std::nullopt;
  const double high = 0.7 * std::ranges::max(rises);
  const auto first = std::ranges::find_if(rises, [&](double rise) { return rise >= high; });
  const auto end = std::find_if(first, rises.end(), [&](double rise) { return rise < high; });
  if (end == rises.end()) return std::nullopt;
  return std::max_element(first, end) - rises.begin();
}

Index window_by_statistics(std::span<const double> samples) {
  constexpr double kShare = 0.89;
  const Index size = std::ssize(samples);
  const std::vector<double> scores = z_scores(samples);
  if (size <= 2 * kMinSuggestedWindow || std::ranges::max(scores) == 0) return kMinSuggestedWindow;
  const double furthest = gap_of_statistics(scores, 1);
  const double nearest = gap_of_statistics(scores, size - 1);
  const auto is_too_short = [&](Index window) {
    return window < size &&
           gap_of_statistics(scores, window) - nearest > (1 - kShare) * (furthest - nearest);
  };
  Index enough = 16;
  while (is_too_short(enough)) enough *= 2;
  return *std::ranges::partition_point(
      std::views::iota(std::max(kMinSuggestedWindow, enough / 2), enough + 1), is_too_short);
}

Index suggest_window(const TableView& series) {
  constexpr Index kMaxRows = 40'000;
  std::vector<Index> windows;
  for (Index column = 0; column < series.columns; ++column) {
    Table table{columns_of(series, {column}).read({0, std::min(series.rows, kMaxRows)})};
    interpolate(table, 0);
    if (has_gap(table.values)) continue;
    const std::optional<Index> period = period_of(table.values);
    windows.push_back(period ? round_up(kMinSuggestedWindow, *period)
                             : window_by_statistics(table.values));
  }
  std::ranges::sort(windows);
  const Index window = windows.empty() ? kMinSuggestedWindow : windows[windows.size() / 2];
  return std::max<Index>(3, std::min(window, series.rows / 4));
}

}  // namespace quadrat
