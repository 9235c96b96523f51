#include "core/series/normal_scores.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/base/portable_math.hpp"

namespace quadrat {
namespace {

/// Returns the quantile of `part` / `whole`. Its two halves are mirror images to the bit.
double normal_quantile_of(Index part, Index whole) {
  if (2 * part > whole) return -normal_quantile_of(whole - part, whole);
  return part == 0
             ? -std::numeric_limits<double>::infinity()
             : portable::normal_quantile(static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

void replace_by_normal_scores(std::span<double> column,
                              const std::function<void(Index row, const Tie&)>& on_tie) {
  std::vector<std::pair<double, Index>> sorted;
  sorted.reserve(column.size());
  for (Index row = 0; row < std::ssize(column); ++row) {
    if (!is_missing(column[row])) sorted.emplace_back(column[row], row);
  }
  std::ranges::sort(sorted, {}, &std::pair<double, Index>::first);
  const Index count = std::ssize(sorted);
  for (Index first = 0, end = 0; first < count; first = end) {
    while (end < count && sorted[end].first == sorted[first].first) ++end;
    const double score = normal_quantile_of(first + end, 2 * count);
    for (Index i = first; i < end; ++i) column[sorted[i].second] = score;
    if (end - first == 1 || !on_tie) continue;
    const Tie tie{end - first, count, normal_quantile_of(first, count),
                  normal_quantile_of(end, count)};
    for (Index i = first; i < end; ++i) on_tie(sorted[i].second, tie);
  }
}

}  // namespace quadrat
