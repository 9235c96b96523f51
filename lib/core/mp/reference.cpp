#include "core/mp/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/device/context.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::mp::reference {
namespace {

/// Gives the values that are compared of the windows of one channel. Long double has the range for
/// the square of any sample.
class Normaliser {
 public:
  Normaliser(const Series& series, Range windows, bool is_raw)
      : first_(windows.begin),
        length_(series.window),
        is_raw_(is_raw),
        samples_(series.samples_of(windows)) {
    const auto count = static_cast<long double>(length_);
    for (Index i = 0; i < windows.size(); ++i) {
      check_cancellation();
      // Values are taken relative to the first sample, which takes away any offset exactly.
      long double mean = 0;
      long double variance = 0;
      for (Index k = 0; k < length_; ++k) mean += rise(i, k) / count;
      for (Index k = 0; k < length_; ++k)
        variance += (rise(i, k) - mean) * (rise(i, k) - mean) / count;
      if (quadrat::is_flat(std::span(samples_).subspan(i, length_), series.flat_tolerance))
        variance = 0;
      if (series.time.jumps_within({first_ + i, first_ + i + length_})) variance = kMissingValue;
      moments_.push_back({mean, variance == 0 ? 0 : 1 / std::sqrt(variance)});
    }
  }

  [[nodiscard]] bool is_flat(Index window) const { return moments_[window - first_].scale == 0; }

  /// A flat window is normalised to zeros. One with a missing sample or a jump in time has NaN.
  [[nodiscard]] std::vector<double> operator()(Index window) const {
    const Index i = window - first_;
    if (is_raw_ && !std::isnan(moments_[i].scale))
      return {samples_.begin() + i, samples_.begin() + i + length_};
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
  bool is_raw_;
  std::vector<double> samples_;
  std::vector<Moments> moments_;
};

/// It has the values of each channel.
using Window = std::vector<std::vector<double>>;

std::vector<Normaliser> normalisers_of(const Problem& problem, const Series& series, Range range) {
  std::vector<Normaliser> channels;
  channels.reserve(problem.channel_order.size());
  for (const Index column : problem.channel_order)
    channels.emplace_back(series.channel(column), range, problem.parameters.raw);
  return channels;
}

Window window_of(const std::vector<Normaliser>& channels, Index start) {
  Window window;
  for (const Normaliser& channel : channels) window.push_back(channel(start));
  return window;
}

double distance(const std::vector<double>& a, const std::vector<double>& b,
                const Parameters& parameters) {
  const auto power = static_cast<long double>(parameters.power);
  const auto raised = [&](long double x, long double y) {
    return parameters.power == 2 ? (x - y) * (x - y) : std::pow(std::abs(x - y), power);
  };
  const auto found = static_cast<double>(
      parameters.raw
          ? std::pow(
                std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0L, std::plus(), raised),
                1 / power)
          : std::sqrt(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                            [](double x, double y) { return square(x - y); })));
  return std::isnan(found) ? std::numeric_limits<double>::infinity() : found;
}

/// Level k has the mean of the distances in k + 1 channels.
void measure_levels(const Window& a, const Window& b, const Parameters& parameters,
                    std::vector<double>& levels) {
  std::ranges::transform(a, b, levels.begin(),
                         [&](const auto& x, const auto& y) { return distance(x, y, parameters); });
  const std::span ranked = std::span(levels).subspan(parameters.included().size());
  std::ranges::sort(ranked);
  if (parameters.largest_first) std::ranges::reverse(ranked);
  std::partial_sum(levels.begin(), levels.end(), levels.begin());
  for (std::size_t k = 0; k < levels.size(); ++k) levels[k] /= static_cast<double>(k + 1);
}

void offer_levels(std::span<const double> levels, Index i, Index j, PartialProfile& profile) {
  for (Index level = 0; level < std::ssize(levels); ++level) {
    profile.of_rows.offer(i, levels[level], j, level);
    if (!profile.of_columns.windows.empty()) profile.of_columns.offer(j, levels[level], i, level);
  }
}

bool has_diagonal(const Region& region, Index diagonal) {
  const auto range = std::ranges::upper_bound(region.diagonals, diagonal, {}, &Range::end);
  return range != region.diagonals.end() && range->begin <= diagonal;
}

}  // namespace

PartialProfile compute(const Problem& problem, const Region& region, const Context& context) {
  // Rows are normalised this many at a time, and each column once for all of them.
  constexpr Index kRowsAtOnce = 64;
  const std::vector<Normaliser> rows = normalisers_of(problem, problem.rows, region.rows);
  const std::vector<Normaliser> columns = normalisers_of(problem, problem.columns, region.columns);
  PartialProfile profile{
      Neighbours(region.rows, problem.depth()),
      Neighbours(problem.is_self_join ? region.columns : Range(), problem.depth()), region.cells()};
  // A partial result has all pairs with a flat window, where those cost the fast paths nothing.
  const bool has_all_flat_pairs = !problem.parameters.raw && problem.channel_count() == 1;
  const auto is_wanted = [&](Index i, Index j) {
    return (!problem.is_self_join || j - i > problem.exclusion) &&
           (has_diagonal(region, j - i) ||
            (has_all_flat_pairs && (rows[0].is_flat(i) || columns[0].is_flat(j))));
  };
  std::vector<double> levels(problem.channel_count());
  Progress progress(context, region.rows.size());
  for (Index top = region.rows.begin; top < region.rows.end; top += kRowsAtOnce) {
    std::vector<Window> held;
    for (Index i = top; i < std::min(top + kRowsAtOnce, region.rows.end); ++i)
      held.push_back(window_of(rows, i));
    for (Index j = region.columns.begin; j < region.columns.end; ++j) {
      check_cancellation();
      const Window column = window_of(columns, j);
      for (Index i = top; i < top + std::ssize(held); ++i) {
        if (!is_wanted(i, j)) continue;
        measure_levels(held[i - top], column, problem.parameters, levels);
        offer_levels(levels, i, j, profile);
      }
    }
    progress.advance(std::ssize(held));
  }
  return profile;
}

}  // namespace quadrat::mp::reference
