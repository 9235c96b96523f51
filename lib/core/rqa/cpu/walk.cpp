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

/// Cuts each of at most kLinesAtOnce lines short at its first cell that the criterion excludes.
void cut_lines(const Criterion& criterion, std::span<DiagonalLines::Line> lines) {
  with_metric(criterion.comparison, [&]<class Real>(const Comparison<Real>& typed,
                                                    auto metric) HWY_ATTR {
    const hn::ScalableTag<Real> tag;
    constexpr Index kStep = 2 * kLanes<Real>;
    const Word flip = criterion.effect == Effect::must_fail ? low_bits(kStep) : 0;
    const Index terms = std::ssize(typed.offsets);
    const Index* offsets = typed.offsets.data();
    const auto threshold = hn::Set(tag, typed.threshold);
    const Real* by_column = typed.by_column.empty() ? nullptr : typed.by_column.data();
    // The lines take a step each in turn, since a branch on each line's end would be mispredicted.
    std::array<DiagonalLines::Line*, kLinesAtOnce> open{};
    Index count = 0;
    for (DiagonalLines::Line& line : lines) open[count++] = &line;
    for (Index done = 0; count > 0; done += kStep) {
      for (DiagonalLines::Line* line : std::span(open).first(std::exchange(count, 0))) {
        const Index column = line->column + done;
        const Real* own = &typed.samples[line->row + done];
        const Real* other = &typed.samples[typed.first_column + column];
        const Word cells = passing_cells<metric(), Real, kStep>(
            terms,
            [&](Index k, Index cell) HWY_ATTR {
              return hn::Sub(hn::LoadU(tag, own + offsets[k] + cell),
                             hn::LoadU(tag, other + offsets[k] + cell));
            },
            [&](Index cell) HWY_ATTR {
              return by_column == nullptr ? threshold : hn::LoadU(tag, by_column + column + cell);
            });
        const Index found = std::countr_one(cells ^ flip);
        const Index end = std::min<Index>(line->length, done + found + (found / kStep << 32));
        line->length = static_cast<std::int32_t>(end);
        open[count] = line;
        count += end > done + kStep ? 1 : 0;
      }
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
    for (Index first = 0; first < std::ssize(starts); first += kLinesAtOnce) {
      const std::span some =
          starts.subspan(first, std::min(kLinesAtOnce, std::ssize(starts) - first));
      for (const Criterion& criterion : criteria) HWY_DYNAMIC_DISPATCH(cut_lines)(criterion, some);
    }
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
