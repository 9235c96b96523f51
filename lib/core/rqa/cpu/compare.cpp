#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>
#include <array>

#include "core/base/threads.hpp"
#include "core/rqa/cpu/screen.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/compare.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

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

/// Compares the vector that starts at `own` with the 64 that start at `others`.
template <Metric kMetric, class Real>
HWY_INLINE Word compare_word(const Real* own, const Real* others, std::span<const Index> offsets,
                             Real threshold, const Real* thresholds) {
  const hn::ScalableTag<Real> tag;
  constexpr Index kWidth = kLanes<Real>;
  // These are enough independent sums to hide their latency, and few enough to stay in registers.
  constexpr Index kSums = std::min<Index>(8, kWordBits / kWidth);

  Word word = 0;
  for (Index first = 0; first < kWordBits; first += kSums * kWidth) {
    std::array<hn::Vec<decltype(tag)>, kSums> distances;
    const Real* other = others + first;
    for (Index s = 0; s < kSums; ++s)
      distances[s] = term<kMetric>(hn::Set(tag, own[0]), hn::LoadU(tag, other + s * kWidth));
    for (Index k = 1; k < std::ssize(offsets); ++k) {
      const Index offset = offsets[k];
      const auto component = hn::Set(tag, own[offset]);
      for (Index s = 0; s < kSums; ++s) {
        distances[s] = fold<kMetric>(
            distances[s], term<kMetric>(component, hn::LoadU(tag, other + offset + s * kWidth)));
      }
    }
    for (Index s = 0; s < kSums; ++s) {
      const Index cell = first + s * kWidth;
      const auto limit =
          thresholds == nullptr ? hn::Set(tag, threshold) : hn::LoadU(tag, thresholds + cell);
      word |= bits_of(tag, hn::Lt(distances[s], limit)) << cell;
    }
  }
  return word;
}

template <Metric kMetric, class Real>
void compare_tile(const Comparison<Real>& comparison, Effect effect, const Undecided& undecided,
                  BitMatrix& bits) {
  const Tile& tile = bits.tile();
  const Real* rows = &comparison.samples[tile.rows.begin];
  const Real* columns = &comparison.samples[comparison.first_column + tile.columns.begin];
  const Real* by_column =
      comparison.by_column.empty() ? nullptr : &comparison.by_column[tile.columns.begin];
  const std::span offsets = comparison.offsets;
  const auto passing = [&, threshold = comparison.threshold](Index row, Index word) HWY_ATTR {
    const Index first = word * kWordBits;
    return compare_word<kMetric>(rows + row, columns + first, offsets, threshold,
                                 by_column != nullptr ? by_column + first : nullptr);
  };
  for (const auto [row, word] : undecided.words) bits.row(row)[word] = passing(row, word);
  if (!undecided.all) return;

  const Word flip = effect == Effect::must_fail ? ~Word{0} : 0;
  const Index words = bits.words_per_row();

  for (Index row = 0; row < tile.rows.size(); ++row) {
    check_cancellation();
    Word* target = bits.row(row);
    for (Index word = 0; word < words; ++word) {
      if (effect != Effect::sets && target[word] == 0) continue;
      const Word found = passing(row, word);
      target[word] = effect == Effect::sets ? found : target[word] & (found ^ flip);
    }
  }
}

template <class Real>
void compare_typed(const Comparison<Real>& comparison, Effect effect, const Undecided& undecided,
                   BitMatrix& bits) {
  switch (comparison.metric) {
    case Metric::euclidean:
      return compare_tile<Metric::euclidean>(comparison, effect, undecided, bits);
    case Metric::maximum:
      return compare_tile<Metric::maximum>(comparison, effect, undecided, bits);
    case Metric::manhattan:
      return compare_tile<Metric::manhattan>(comparison, effect, undecided, bits);
  }
}

void settle(const Criterion& criterion, const Undecided& undecided, BitMatrix& bits) {
  if (const auto* single = std::get_if<Comparison<float>>(&criterion.comparison)) {
    compare_typed(*single, criterion.effect, undecided, bits);
  } else {
    compare_typed(std::get<Comparison<double>>(criterion.comparison), criterion.effect, undecided,
                  bits);
  }
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(settle);

void compare(const Criterion& criterion, BitMatrix& bits) {
  HWY_DYNAMIC_DISPATCH(settle)(criterion, screen(criterion, bits), bits);
}

void compare(const Criteria& criteria, const Tile& tile, BitMatrix& bits) {
  bits.reshape(tile);
  for (const Criterion& criterion : criteria) compare(criterion, bits);
}

}  // namespace quadrat::rqa::cpu
#endif
