#include "rqa/cpu/compare.hpp"

#include <algorithm>
#include <array>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rqa/cpu/compare.cpp"
#include <hwy/foreach_target.h>

#include "device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

template <Metric kMetric, class Vector>
HWY_INLINE Vector term(Vector a, Vector b) {
  const Vector difference = hn::Sub(a, b);
  return kMetric == Metric::euclidean ? hn::Mul(difference, difference) : hn::Abs(difference);
}

template <Metric kMetric, class Vector>
HWY_INLINE Vector fold(Vector distance, Vector term) {
  return kMetric == Metric::maximum ? hn::Max(distance, term) : hn::Add(distance, term);
}

/// Compares the vector that starts at `own` with the 64 that start at `others`. A plain comparison
/// has one plane and one threshold, and need not look either up.
template <Metric kMetric, bool kIsPlain, class Real>
HWY_INLINE Word compare_word(const Real* own, const Real* others, std::span<const Index> offsets,
                             Index delay, Real threshold, const Real* thresholds) {
  const hn::ScalableTag<Real> tag;
  constexpr Index kWidth = kLanes<Real>;
  // Enough independent sums to hide their latency, and few enough to stay in registers.
  constexpr Index kSums = std::min<Index>(8, kWordBits / kWidth);

  Word word = 0;
  for (Index first = 0; first < kWordBits; first += kSums * kWidth) {
    std::array<hn::Vec<decltype(tag)>, kSums> distances;
    const Real* other = others + first;
    for (Index s = 0; s < kSums; ++s)
      distances[s] = term<kMetric>(hn::Set(tag, own[0]), hn::LoadU(tag, other + s * kWidth));
    for (Index k = 1; k < std::ssize(offsets); ++k) {
      const Index offset = kIsPlain ? k * delay : offsets[k];
      const auto component = hn::Set(tag, own[offset]);
      for (Index s = 0; s < kSums; ++s) {
        distances[s] = fold<kMetric>(
            distances[s], term<kMetric>(component, hn::LoadU(tag, other + offset + s * kWidth)));
      }
    }
    for (Index s = 0; s < kSums; ++s) {
      const Index cell = first + s * kWidth;
      const auto limit = kIsPlain || thresholds == nullptr ? hn::Set(tag, threshold)
                                                           : hn::LoadU(tag, thresholds + cell);
      word |= bits_of(tag, hn::Lt(distances[s], limit)) << cell;
    }
  }
  return word;
}

template <Metric kMetric, bool kIsPlain, class Real>
HWY_NOINLINE void compare_rows(const Comparison<Real>& comparison, Effect effect, BitMatrix& bits) {
  const Index left = bits.tile().columns.begin;
  const Real* rows = &comparison.samples[bits.tile().rows.begin];
  const Real* columns = &comparison.samples[comparison.first_column + left];
  const std::span offsets = comparison.offsets;
  const Index delay = comparison.delays.delay;
  const Real threshold = comparison.threshold;
  const bool sets = kIsPlain || effect == Effect::sets;
  const Word flip = effect == Effect::must_fail ? ~Word{0} : 0;
  const Index words = bits.words_per_row();
  for (Index row = 0; row < bits.rows(); ++row) {
    Word* target = bits.row(row);
    for (Index word = 0; word < words; ++word) {
      if (!sets && target[word] == 0) continue;
      const Index first = word * kWordBits;
      const Word passing = compare_word<kMetric, kIsPlain>(
          rows + row, columns + first, offsets, delay, threshold,
          kIsPlain || comparison.by_column.empty() ? nullptr : &comparison.by_column[left + first]);
      target[word] = sets ? passing : target[word] & (passing ^ flip);
    }
  }
}

template <Metric kMetric, class Real>
void compare_tile(const Comparison<Real>& comparison, Effect effect, BitMatrix& bits) {
  if (effect == Effect::sets && comparison.planes == 1 && comparison.by_column.empty()) {
    compare_rows<kMetric, true>(comparison, effect, bits);
  } else {
    compare_rows<kMetric, false>(comparison, effect, bits);
  }
}

template <class Real>
void compare_typed(const Comparison<Real>& comparison, Effect effect, BitMatrix& bits) {
  switch (comparison.metric) {
    case Metric::euclidean:
      return compare_tile<Metric::euclidean>(comparison, effect, bits);
    case Metric::maximum:
      return compare_tile<Metric::maximum>(comparison, effect, bits);
    case Metric::manhattan:
      return compare_tile<Metric::manhattan>(comparison, effect, bits);
  }
}

void compare_any(const AnyComparison& comparison, Effect effect, BitMatrix& bits) {
  if (const auto* single = std::get_if<Comparison<float>>(&comparison)) {
    compare_typed(*single, effect, bits);
  } else {
    compare_typed(std::get<Comparison<double>>(comparison), effect, bits);
  }
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(compare_any);

void compare(const Criterion& criterion, BitMatrix& bits) {
  HWY_DYNAMIC_DISPATCH(compare_any)(criterion.comparison, criterion.effect, bits);
}

void compare(const Criteria& criteria, const Tile& tile, BitMatrix& bits) {
  bits.reshape(tile);
  for (const Criterion& criterion : criteria) compare(criterion, bits);
}

}  // namespace quadrat::rqa::cpu
#endif
