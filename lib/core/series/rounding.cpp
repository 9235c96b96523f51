#include "core/series/rounding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/base/numbers.hpp"

namespace quadrat {
namespace {

double quantile_of(const std::vector<double>& sorted, double share) {
  return sorted.empty() ? 0 : sorted[std::llround(share * static_cast<double>(sorted.size() - 1))];
}

}  // namespace

// Every shard takes the same few stretches, and so comes to the same answer without a whole pass.
Levels::Levels(const TableView& series) {
  constexpr Index kLength = 64;
  const Index stretches = series.rows <= kLength * kLength ? 1 : kLength;
  for (Index number = 0; number < stretches; ++number) {
    const Range part = part_of({0, series.rows}, number, stretches);
    if (part.empty()) continue;
    const std::vector<double> samples =
        series.read(overlap(part, {part.begin, part.begin + kLength * kLength / stretches}));
    std::ranges::remove_copy_if(samples, std::back_inserter(values_), is_missing);
  }
  std::ranges::sort(values_);
  values_.erase(std::ranges::unique(values_).begin(), values_.end());
  for (const double value : values_) magnitudes_.push_back(std::abs(value));
  const auto positive =
      magnitudes_.begin() + (std::ranges::lower_bound(values_, 0.0) - values_.begin());
  std::reverse(magnitudes_.begin(), positive);
  std::ranges::inplace_merge(magnitudes_, positive);
}

Levels::Levels(std::span<const double> samples) : Levels(view(samples)) {}

bool Levels::are_whole() const {
  return std::ranges::all_of(values_, [](double x) { return x == std::floor(x); });
}

bool Levels::are_float32() const {
  const auto fits = [](double x) {
    return x <= std::numeric_limits<float>::max() && static_cast<float>(x) == x;
  };
  // Halves and quarters fit without having been rounded: they leave the last bits empty.
  const auto is_full = [](double x) {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(x)) & 0xfU) != 0;
  };
  return !are_whole() && std::ranges::all_of(magnitudes_, fits) &&
         std::ranges::any_of(magnitudes_, is_full);
}

double Levels::magnitude(double share) const {
  return quantile_of(magnitudes_, share);
}

double Levels::spread() const {
  return quantile_of(values_, 0.98) - quantile_of(values_, 0.02);
}

bool Levels::are_apart_but_for(double rounding) const {
  double first_of_level = values_.empty() ? 0 : values_[0];
  for (const double value : values_) {
    if (value - first_of_level <= rounding) continue;
    if (value - first_of_level < 16 * rounding) return false;
    first_of_level = value;
  }
  return true;
}

double flat_tolerance(const Levels& levels) {
  // The lower quartile keeps a spike, or a loud part, from flattening the quiet parts.
  const double scale = levels.magnitude(0.25);
  // Differences of sums carry the rounding of far larger numbers. On a large offset, though, the
  // whole signal may lie in those last places.
  const double inherited = std::min(std::max(0x1p-40 * scale, 0x1p-48 * levels.magnitude(0.5)),
                                    0x1p-20 * levels.spread());
  const double single =
      levels.are_float32() ? std::min(0x1p-21 * scale, 0x1p-12 * levels.spread()) : 0;
  return std::max({levels.are_whole() ? 0 : 0x1p-51 * scale, inherited, single});
}

bool is_flat(std::span<const double> samples, double tolerance) {
  const auto differ = [&](double a, double b) { return !(std::abs(a - b) <= tolerance); };
  return std::ranges::adjacent_find(samples, differ) == samples.end();
}

}  // namespace quadrat
