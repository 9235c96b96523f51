#include "core/series/windows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/series/windows.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<double>;
/// Neighbouring windows go in the lanes of a few vectors, whose sums are independent.
constexpr Index kSums = 4;
constexpr Index kBlock = kSums * kWidth;
using Block = std::array<double, kBlock>;

/// For each of kBlock windows, folds the differences between its samples and its anchor.
template <class Fold>
HWY_INLINE Block fold_block(const double* samples, const double* anchors, Index length,
                            const Fold& fold) {
  const Tag tag;
  std::array<Vector, kSums> sums;
  std::array<Vector, kSums> anchor;
  for (Index s = 0; s < kSums; ++s) {
    sums[s] = hn::Zero(tag);
    anchor[s] = hn::LoadU(tag, anchors + s * kWidth);
  }
  for (Index k = 0; k < length; ++k) {
    for (Index s = 0; s < kSums; ++s)
      sums[s] = fold(sums[s], hn::Sub(hn::LoadU(tag, samples + k + s * kWidth), anchor[s]), k);
  }
  Block block;
  for (Index s = 0; s < kSums; ++s) hn::StoreU(sums[s], tag, &block[s * kWidth]);
  return block;
}

// Structs, because g++ does not compile a lambda for the target of the function around it.
struct Add {
  HWY_INLINE Vector operator()(Vector sum, Vector value, Index) const {
    return hn::Add(sum, value);
  }
};
struct AddSquare {
  HWY_INLINE Vector operator()(Vector sum, Vector value, Index) const {
    return hn::MulAdd(value, value, sum);
  }
};
struct AddWeighted {
  const double* weights;
  HWY_INLINE Vector operator()(Vector sum, Vector value, Index k) const {
    return hn::MulAdd(value, hn::Set(Tag(), weights[k]), sum);
  }
};

void measure(Windows& windows, Range range) {
  const auto length = static_cast<double>(windows.length);
  for (Index first = range.begin; first < range.end; first += kBlock) {
    const double* samples = &windows.samples[first];
    Block means = fold_block(samples, samples, windows.length, Add());
    for (Index i = 0; i < kBlock; ++i) means[i] = samples[i] + means[i] / length;
    const Block excess = fold_block(samples, means.data(), windows.length, Add());
    const Block squares = fold_block(samples, means.data(), windows.length, AddSquare());
    for (Index i = 0; i < std::min(kBlock, range.end - first); ++i) {
      windows.means[first + i] = means[i];
      windows.mean_errors[first + i] = excess[i] / length;
      windows.norms[first + i] =
          std::sqrt(std::max(0.0, squares[i] - excess[i] * excess[i] / length));
    }
  }
}

void sum_products(const std::vector<double>& weights, const Windows& b, Index j,
                  std::span<double> sums) {
  for (Index first = 0; first < std::ssize(sums); first += kBlock) {
    // The weights add up to 0, so the small part of b's mean drops out.
    const Block block = fold_block(&b.samples[j + first], &b.means[j + first], b.length,
                                   AddWeighted{weights.data()});
    std::copy_n(block.begin(), std::min(kBlock, std::ssize(sums) - first), &sums[first]);
  }
}

HWY_INLINE Vector normalised(const Windows& windows, Index i, Index k) {
  const Tag tag;
  const Vector centred =
      hn::Sub(hn::Sub(hn::LoadU(tag, &windows.samples[i + k]), hn::Set(tag, windows.means[i])),
              hn::Set(tag, windows.mean_errors[i]));
  return hn::Mul(centred, hn::Set(tag, windows.inverse_norms[i]));
}

double squared_gap(const Windows& a, Index i, const Windows& b, Index j) {
  const Tag tag;
  Vector sum = hn::Zero(tag);
  Index k = 0;
  for (; k + kWidth <= a.length; k += kWidth) {
    const Vector gap = hn::Sub(normalised(a, i, k), normalised(b, j, k));
    sum = hn::MulAdd(gap, gap, sum);
  }
  const Vector rest = hn::IfThenElseZero(hn::FirstN(tag, a.length - k),
                                         hn::Sub(normalised(a, i, k), normalised(b, j, k)));
  return hn::GetLane(hn::SumOfLanes(tag, hn::MulAdd(rest, rest, sum)));
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(measure);
HWY_EXPORT(sum_products);
HWY_EXPORT(squared_gap);

double fill_gaps(std::span<double> samples) {
  const auto first = std::ranges::find_if_not(samples, is_missing);
  double held = first == samples.end() ? 0 : *first;
  double largest = 0;
  for (double& sample : samples) {
    sample = held = std::isnan(sample) ? held : sample;
    largest = std::max(largest, std::abs(held));
  }
  return largest;
}

int exponent_for(double largest) {
  constexpr int kMaxExponent = 400;
  return kMaxExponent - std::ilogb(std::max(largest, std::numeric_limits<double>::denorm_min()));
}

void scale(std::span<double> values, int exponent) {
  // It scales in two steps, since the whole factor may be beyond float64.
  const double half = std::ldexp(1.0, exponent / 2);
  const double rest = std::ldexp(1.0, exponent - exponent / 2);
  for (double& value : values) value = value * half * rest;
}

std::vector<Windows::Kind> classify_windows(std::span<const double> samples, Index window,
                                            double flat_tolerance, const Timeline& time,
                                            Index first) {
  std::vector<Windows::Kind> kinds(samples.size() - window + 1);
  Index present = 0;
  Index equal = 0;
  for (Index i = 0; i < std::ssize(samples); ++i) {
    present = std::isnan(samples[i]) ? 0 : present + 1;
    equal = i > 0 && std::abs(samples[i] - samples[i - 1]) <= flat_tolerance ? equal + 1 : 1;
    if (i + 1 < window) continue;
    if (equal >= window) kinds[i + 1 - window] = Windows::Kind::flat;
    if (present < window ||
        (!time.jumps.empty() && time.jumps_within({first + i + 1 - window, first + i + 1})))
      kinds[i + 1 - window] = Windows::Kind::missing;
  }
  return kinds;
}

Windows::Windows(std::vector<double> stretch, std::vector<Kind> classified, int threads)
    : length(std::ssize(stretch) - std::ssize(classified) + 1),
      samples(large_vector<double>(std::ssize(stretch) + kPadding, 0, threads)),
      kinds(std::move(classified)) {
  constexpr double kMinNorm = 0x1p-400;
  exponent = exponent_for(fill_gaps(stretch));
  scale(stretch, exponent);
  std::fill(std::ranges::copy(stretch, samples.begin()).out, samples.end(), stretch.back());
  stretch = std::vector<double>();
  means = large_vector<double>(size() + kPadding, 0, threads);
  for (std::vector<double>* values : {&mean_errors, &norms, &inverse_norms})
    *values = large_vector<double>(size(), 0, threads);
  for_each_range(size(), threads, [&](Range range) {
    HWY_DYNAMIC_DISPATCH(measure)(*this, range);
    for (Index i = range.begin; i < range.end; ++i) {
      if (kinds[i] != Kind::ordinary) continue;
      if (norms[i] < kMinNorm) {
        throw InputError(
            "a window varies by less than 1e-240 of the largest value, which float64 cannot "
            "compare; mark such values as missing");
      }
      inverse_norms[i] = 1 / norms[i];
    }
  });
}

double distance(const Windows& a, Index i, const Windows& b, Index j) {
  using enum Windows::Kind;
  const auto length = static_cast<double>(a.length);
  if (a.kinds[i] == missing || b.kinds[j] == missing)
    return std::numeric_limits<double>::infinity();
  if (a.kinds[i] == flat || b.kinds[j] == flat)
    return a.kinds[i] == b.kinds[j] ? 0 : std::sqrt(length);
  return std::sqrt(length * HWY_DYNAMIC_DISPATCH(squared_gap)(a, i, b, j));
}

void covariances(const Windows& a, Index i, const Windows& b, Index j, std::span<double> sums) {
  if (sums.empty()) return;
  std::vector<double> centred(a.length);
  for (Index k = 0; k < a.length; ++k) centred[k] = a.centred(i, i + k);
  HWY_DYNAMIC_DISPATCH(sum_products)(centred, b, j, sums);
}

}  // namespace quadrat
#endif
