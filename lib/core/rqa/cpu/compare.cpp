#include "core/rqa/cpu/kernels.hpp"

#include <span>

#include "core/base/threads.hpp"
#include "core/rqa/cpu/screen.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/compare.cpp"
#include <hwy/foreach_target.h>

#include "core/rqa/cpu/distances-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

template <Metric kMetric, class Real>
void compare_tile(const Comparison<Real>& comparison, Effect effect, const Undecided& undecided,
                  BitMatrix& bits) {
  const Tile& tile = bits.tile();
  const Real* rows = &comparison.samples[tile.rows.begin];
  const Real* columns = &comparison.samples[comparison.first_column + tile.columns.begin];
  const Real* by_column =
      comparison.by_column.empty() ? nullptr : &comparison.by_column[tile.columns.begin];
  const std::span offsets = comparison.offsets;
  const hn::ScalableTag<Real> tag;
  const auto passing = [&, threshold = comparison.threshold](Index row, Index word) HWY_ATTR {
    const Real* own = rows + row;
    const Real* others = columns + word * kWordBits;
    return passing_cells<kMetric, Real>(
        std::ssize(offsets),
        [&](Index k, Index cell) HWY_ATTR {
          return hn::Sub(hn::Set(tag, own[offsets[k]]), hn::LoadU(tag, others + offsets[k] + cell));
        },
        [&](Index cell) HWY_ATTR {
          return by_column == nullptr ? hn::Set(tag, threshold)
                                      : hn::LoadU(tag, by_column + word * kWordBits + cell);
        });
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

void settle(const Criterion& criterion, const Undecided& undecided, BitMatrix& bits) {
  with_metric(criterion.comparison, [&](const auto& typed, auto metric) HWY_ATTR {
    compare_tile<metric()>(typed, criterion.effect, undecided, bits);
  });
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
