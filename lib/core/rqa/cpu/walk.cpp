#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/walk.cpp"
#include <hwy/foreach_target.h>

#include "core/rqa/cpu/distances-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

/// Cuts each line short at its first cell that the criterion excludes.
void cut_lines(const Criterion& criterion, std::span<DiagonalLines::Line> lines) {
  with_metric(criterion.comparison, [&]<class Real>(const Comparison<Real>& typed, auto metric) HWY_ATTR {
    const hn::ScalableTag<Real> tag;
    constexpr Index kStep = 2 * kLanes<Real>;
    const Word flip = criterion.effect == Effect::must_fail ? low_bits(kStep) : 0;
    const Index* offsets = typed.offsets.data();
    const auto threshold = hn::Set(tag, typed.threshold);
    const Real* by_column = typed.by_column.empty() ? nullptr : typed.by_column.data();
    for (DiagonalLines::Line& line : lines) {
      Index length = 0;
      for (Index found = kStep; found == kStep && length < line.length; length += found) {
        const Index column = line.column + length;
        const Real* own = &typed.samples[line.row + length];
        const Real* other = &typed.samples[typed.first_column + column];
        const Word cells = passing_cells<metric(), Real, kStep>(
            std::ssize(typed.offsets),
            [&](Index k, Index cell) HWY_ATTR {
              return hn::Sub(hn::LoadU(tag, own + offsets[k] + cell),
                             hn::LoadU(tag, other + offsets[k] + cell));
            },
            [&](Index cell) HWY_ATTR {
              return by_column == nullptr ? threshold : hn::LoadU(tag, by_column + column + cell);
            });
        found = std::countr_one(cells ^ flip);
      }
      line.length = static_cast<std::int32_t>(std::min<Index>(length, line.length));
    }
  });
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(cut_lines);

void walk_diagonals(const Criteria& criteria, std::span<DiagonalLines::Line> starts,
                    DiagonalLines& lines, Histogram& closed) {
  // One criterion may hold for far longer than the next, so several take turns in growing steps.
  for (Index limit = criteria.size() == 1 ? kMaxVectors : 32; !starts.empty(); limit *= 4) {
    for (DiagonalLines::Line& line : starts)
      line.length = static_cast<std::int32_t>(std::min(limit, lines.room(line.row, line.column)));
    for (const Criterion& criterion : criteria) HWY_DYNAMIC_DISPATCH(cut_lines)(criterion, starts);
    std::size_t unfinished = 0;
    for (const DiagonalLines::Line line : starts) {
      if (line.length == limit) {
        starts[unfinished++] = line;
      } else {
        lines.add(line, closed);
      }
    }
    starts = starts.first(unfinished);
  }
}

}  // namespace quadrat::rqa::cpu
#endif
