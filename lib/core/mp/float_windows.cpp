#include "core/mp/float_windows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"

namespace quadrat::mp {
namespace {

double typical_mean(const Windows& windows) {
  constexpr Index kSample = 101;
  std::vector<double> means(kSample);
  for (Index k = 0; k < kSample; ++k) means[k] = windows.means[k * windows.size() / kSample];
  std::ranges::nth_element(means, means.begin() + kSample / 2);
  return means[kSample / 2];
}

}  // namespace

bool FloatWindows::can_hold(const Windows& windows) {
  // What underflows is then far below the rounding of any covariance.
  constexpr double kMinNorm = 0x1p-30;
  return std::ranges::max(windows.inverse_norms) <= kScale / kMinNorm;
}

FloatWindows::FloatWindows(const Side& side, int threads)
    : length(side.windows.length),
      size(side.windows.size()),
      exact_(&side.windows),
      blocks_(ceil_div(size, kBlock)) {
  const Windows& windows = side.windows;
  const std::array arrays{&samples, &means, &df, &dg, &norms, &inverse_norms};
  for_each_item(std::ssize(arrays), threads, [&](int, Index k) {
    *arrays[k] = large_vector<float>(size + (k == 0 ? length : 0) + kPadding);
  });
  const double centre = typical_mean(windows);
  const auto scaled = [](double value) { return static_cast<float>(value * kScale); };
  for_each_range(size + length - 1, threads, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i)
      samples[i] = scaled(windows.samples[i] - centre);
    for (Index i = range.begin; i < std::min(range.end, size); ++i) {
      means[i] = scaled((windows.means[i] - centre) + windows.mean_errors[i]);
      df[i] = scaled(side.steps[i].df);
      dg[i] = scaled(side.steps[i].dg);
      norms[i] = windows.inverse_norms[i] > 0 ? scaled(windows.norms[i]) : 0;
      inverse_norms[i] = static_cast<float>(windows.inverse_norms[i] / kScale);
    }
  });
  for_each_range(std::ssize(blocks_), threads, [&](Range range) {
    for (Index b = range.begin; b < range.end; ++b)
      blocks_[b] = weights_of({b * kBlock, (b + 1) * kBlock});
  });
}

void FloatWindows::Weights::add(const Weights& other) {
  *this = {steps + other.steps, std::max(norm, other.norm), std::max(mean, other.mean)};
}

FloatWindows::Weights FloatWindows::weights_of(Range range) const {
  Weights weights;
  for (Index i = range.begin; i < std::min(range.end, size); ++i) {
    const double norm = exact_->norms[i] * kScale;
    weights.add({2 * square(norm) + 8 * (square(df[i]) + square(dg[i])), norm, std::abs(means[i])});
  }
  return weights;
}

// Let u be the unit roundoff, N the largest norm in the range, and R its largest mean times the
// root of the length. The other series has N' and R'.
//
// - The steps err by at most u sqrt(sum of w²) sqrt(sum of w'²), as recurrence.cpp shows.
// - Rounding moves the samples of a window by at most u (R + N), taken as a vector. That costs the
//   first covariance u (R N' + N R') and 2 u N N'. The error of a mean meets values that add up to
//   0, which leaves at most 4 u² R R' for both kinds of second order.
// - Each addition in a row costs u N N'. Centring, multiplying, and turning a covariance into a
//   distance that is compared with a bound cost fewer than 30 more.
//
// By Cauchy and Schwarz, all terms of the form a a' add up to at most sums * sums'. Errors of
// errors are below a hundredth of these, for any window and strip that we allow.
Rounding FloatWindows::rounding(const Weights& weights, Index additions) const {
  constexpr double kUnit = 1.05 * 0x1p-24;
  const double offset = weights.mean * std::sqrt(length);
  const double sums = weights.steps + static_cast<double>(additions + 32) * square(weights.norm) +
                      4 * kUnit * square(offset);
  const auto share = [&](double value) { return static_cast<float>(std::sqrt(kUnit) * value); };
  return {share(std::sqrt(sums)), share(weights.norm), share(offset)};
}

Rounding FloatWindows::rounding_of(Range range, Index additions) const {
  return rounding(weights_of(range), additions);
}

Rounding FloatWindows::rounding_around(Range range, Index additions) const {
  Weights weights;
  for (Index b = range.begin / kBlock; b * kBlock < range.end; ++b) weights.add(blocks_[b]);
  return rounding(weights, additions);
}

}  // namespace quadrat::mp
