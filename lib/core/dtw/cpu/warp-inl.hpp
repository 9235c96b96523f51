// The warping matrix in float32, abandoned early. Compiled once for each target.
#if defined(QUADRAT_DTW_CPU_WARP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_DTW_CPU_WARP_INL_HPP
#undef QUADRAT_DTW_CPU_WARP_INL_HPP
#else
#define QUADRAT_DTW_CPU_WARP_INL_HPP
#endif

#include <algorithm>
#include <array>

#include "core/base/threads.hpp"
#include "core/dtw/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {

/// A few rows that move across the matrix together. Each cell waits for the one to its left, so
/// one row alone would leave the processor idle.
template <class Lanes>
struct Strip {
  static constexpr Index kRows = 4;
  static_assert(kRows <= Screen::kMaxRows);

  /// Moves on to the next column, whose terms these are, and returns the cost in its last row.
  /// `rows` are those of the strip that are in the band there.
  HWY_INLINE Floats advance(const Screen::Term* terms, Floats above, Range rows = {0, kRows}) {
    std::array<Floats, kRows> cells{};
    if constexpr (!Lanes::kIsSingle) {
      for (Index c = 0; c < channels; ++c) {
        for (Index row = 0; row < kRows; ++row)
          cells[row] = add_square(hn::Sub(values[c][row], all(terms[c].value)), cells[row]);
      }
    }
    Floats diagonal = corner;
    corner = above;
    for (Index row = 0; row < kRows; ++row) {
      const Floats left = costs[row];
      const Floats before = hn::Min(hn::Min(diagonal, left), above);
      above = Lanes::kIsSingle ? add_square(hn::Sub(values[0][row], all(terms->value)), before)
                               : hn::Add(cells[row], before);
      if (row < rows.begin || row >= rows.end) above = all(kNever);
      costs[row] = above;
      diagonal = left;
    }
    return above;
  }

  [[nodiscard]] HWY_INLINE Floats least_cost() const {
    Floats least = costs[0];
    for (Index row = 1; row < kRows; ++row) least = hn::Min(least, costs[row]);
    return least;
  }

  Index channels;
  std::array<std::array<Floats, kRows>, Lanes::kIsSingle ? 1 : dtw::kMaxChannels> values;
  /// These hold the last column: of the strip's rows, and of the row above them.
  std::array<Floats, kRows> costs;
  Floats corner;
};

/// The costs of the windows where they are within `limits`, and else something above that. `rest`
/// is a lower bound on all rows after the first corner. `row` has room for a row, from column -1
/// on.
///
/// Only the columns of a row from which the limit can still be kept are carried on to the next.
template <class Lanes>
HWY_INLINE Floats warp(const Screen& screen, const Lanes& windows, Floats limits, Floats rest,
                       float* row) {
  constexpr Index kRows = Strip<Lanes>::kRows;
  const Index size = screen.query.size();
  const Index band = screen.query.band;
  const Index channels = windows.channels();
  const Screen::Term* const terms = screen.terms.data();
  hn::StoreU(all(0), kTag, row - kWindows);
  Range live{-1, 0};
  for (Index top = 0;; top += kRows) {
    if (top % (64 * kRows) == 63 * kRows) check_cancellation();
    Strip<Lanes> strip;
    strip.channels = channels;
    for (Index i = 0; i < kRows; ++i) strip.costs[i] = all(kNever);
    for (Index c = 0; c < channels; ++c) {
      const OneChannel own = windows.channel(c);
      for (Index i = 0; i < kRows; ++i) {
        const Screen::Term& term = terms[(top + i) * channels + c];
        strip.values[c][i] = own.at(top + i);
        const Floats gap = excess(strip.values[c][i], all(term.lower), all(term.upper));
        rest = hn::NegMulAdd(gap, gap, rest);
      }
    }
    const Index bottom = top + kRows - 1;
    const Floats allowed =
        bottom < size - std::max<Index>(screen.corner, 1) ? hn::Sub(limits, rest) : limits;

    const Index first = std::max({live.begin, top - band, Index{0}});
    strip.corner = first > live.begin ? hn::LoadU(kTag, row + (first - 1) * kWindows) : all(kNever);
    Index column = first;
    for (; column < std::min(bottom - band, live.end); ++column) {
      float* const cell = row + column * kWindows;
      hn::StoreU(strip.advance(terms + column * channels, hn::LoadU(kTag, cell),
                               {0, column + band - top + 1}),
                 kTag, cell);
    }
    for (; column < live.end; ++column) {
      float* const cell = row + column * kWindows;
      hn::StoreU(strip.advance(terms + column * channels, hn::LoadU(kTag, cell)), kTag, cell);
    }
    for (const Index end = std::min(bottom + band + 1, size); column < end;) {
      const Range rows{column - band - top, column + band - top + 1};
      hn::StoreU(strip.advance(terms + column * channels, all(kNever), rows), kTag,
                 row + column * kWindows);
      ++column;
      if (!any_within(strip.least_cost(), allowed)) break;
    }

    if (bottom >= size - 1) {
      Floats cost = all(kNever);
      for (Index i = 0; i < kRows; ++i)
        cost = column == size && top + i == size - 1 ? strip.costs[i] : cost;
      return cost;
    }
    live = {first, column};
    while (!live.empty() && !any_within(hn::LoadU(kTag, row + live.begin * kWindows), allowed))
      ++live.begin;
    if (live.empty()) return all(kNever);
    while (!any_within(hn::LoadU(kTag, row + (live.end - 1) * kWindows), allowed)) --live.end;
  }
}

}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
