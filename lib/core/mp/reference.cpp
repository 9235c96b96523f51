#include "core/mp/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/device/context.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::mp::reference {
namespace {

/// Z-normalises windows on demand. Long double has the range for the square of any sample.
class Normaliser {
 public:
  Normaliser(const Series& series, Range windows, Index length)
      : first_(windows.begin),
        length_(length),
        samples_(series.read({windows.begin, windows.end + length - 1})) {
    const auto count = static_cast<long double>(length);
    for (Index i = 0; i < windows.size(); ++i) {
      check_cancellation();
      // Values are taken relative to the first sample, which takes away any offset exactly.
      long double mean = 0;
      long double variance = 0;
      for (Index k = 0; k < length; ++k) mean += rise(i, k) / count;
      for (Index k = 0; k < length; ++k)
        variance += (rise(i, k) - mean) * (rise(i, k) - mean) / count;
      if (quadrat::is_flat(std::span(samples_).subspan(i, length), series.flat_tolerance))
        variance = 0;
      if (series.time.jumps_within({first_ + i, first_ + i + length})) variance = kMissingValue;
      moments_.push_back({mean, variance == 0 ? 0 : 1 / std::sqrt(variance)});
    }
  }

  [[nodiscard]] bool is_flat(Index window) const { return moments_[window - first_].scale == 0; }

  /// Zeros for a flat window, and NaN for one with a missing sample or a jump in time.
  [[nodiscard]] std::vector<double> operator()(Index window) const {
    const Index i = window - first_;
    std::vector<double> values(length_);
    for (Index k = 0; k < length_; ++k)
      values[k] = static_cast<double>((rise(i, k) - moments_[i].mean) * moments_[i].scale);
    return values;
  }

 private:
  struct Moments {
    long double mean;
    long double scale;
  };

  [[nodiscard]] long double rise(Index i, Index k) const {
    return static_cast<long double>(samples_[i + k]) - samples_[i];
  }

  Index first_;
  Index length_;
  std::vector<double> samples_;
  std::vector<Moments> moments_;
};

double distance(const std::vector<double>& a, const std::vector<double>& b) {
  return std::sqrt(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                         [](double x, double y) { return (x - y) * (x - y); }));
}

bool has_diagonal(const Region& region, Index diagonal) {
  const auto range = std::ranges::upper_bound(region.diagonals, diagonal, {}, &Range::end);
  return range != region.diagonals.end() && range->begin <= diagonal;
}

}  // namespace

PartialProfile compute(const Problem& problem, const Region& region, const Context& context) {
  // Rows are normalised this many at a time, and each column once for all of them.
  constexpr Index kRowsAtOnce = 64;
  const Normaliser rows(problem.rows, region.rows, problem.parameters.window);
  const Normaliser columns(problem.columns, region.columns, problem.parameters.window);
  PartialProfile profile{Neighbours(region.rows),
                         Neighbours(problem.is_self_join ? region.columns : Range()),
                         region.cells()};
  Progress progress(context, region.rows.size());
  for (Index top = region.rows.begin; top < region.rows.end; top += kRowsAtOnce) {
    std::vector<std::vector<double>> held;
    for (Index i = top; i < std::min(top + kRowsAtOnce, region.rows.end); ++i)
      held.push_back(rows(i));
    for (Index j = region.columns.begin; j < region.columns.end; ++j) {
      check_cancellation();
      const std::vector<double> column = columns(j);
      for (Index i = top; i < top + std::ssize(held); ++i) {
        if (problem.is_self_join && j - i <= problem.exclusion) continue;
        // A partial result has all pairs with a flat window, as those cost the fast paths nothing.
        if (!has_diagonal(region, j - i) && !rows.is_flat(i) && !columns.is_flat(j)) continue;
        const double gap = distance(held[i - top], column);
        profile.of_rows.offer(i, gap, j);
        if (problem.is_self_join) profile.of_columns.offer(j, gap, i);
      }
    }
    progress.advance(std::ssize(held));
  }
  return profile;
}

}  // namespace quadrat::mp::reference
