// Rows are scanned where they lie. Columns and diagonals are first turned into rows, a strip at
// a time, so that one scanner serves all three.
#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/runs.cpp"
#include <hwy/foreach_target.h>

#include "core/rqa/cpu/track-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

/// A strip has a square of 64 by 64 cells in each lane: 64 vectors, one for each row.
constexpr Index kStripTracks = kWordLanes * kWordBits;

/// Swaps the upper right and lower left quarters of each square of side 2 * kHalf.
template <int kHalf>
HWY_INLINE void swap_quarters(Words& upper, Words& lower) {
  constexpr Word kLeftHalves = ~Word{0} / ((Word{1} << kHalf) + 1);
  const Words change =
      hn::And(hn::Xor(hn::ShiftRight<kHalf>(upper), lower), hn::Set(WordTag(), kLeftHalves));
  upper = hn::Xor(upper, hn::ShiftLeft<kHalf>(change));
  lower = hn::Xor(lower, change);
}

/// Three of the six steps of a transposition, on eight rows that stay in registers meanwhile.
template <int kStride>
HWY_INLINE void transpose_eight(Word* rows) {
  std::array<Words, 8> r;
  for (Index i = 0; i < 8; ++i) r[i] = hn::Load(WordTag(), rows + i * kStride * kWordLanes);
  for (const int i : {0, 1, 2, 3}) swap_quarters<4 * kStride>(r[i], r[i + 4]);
  for (const int i : {0, 1, 4, 5}) swap_quarters<2 * kStride>(r[i], r[i + 2]);
  for (const int i : {0, 2, 4, 6}) swap_quarters<kStride>(r[i], r[i + 1]);
  for (Index i = 0; i < 8; ++i) hn::Store(r[i], WordTag(), rows + i * kStride * kWordLanes);
}

HWY_INLINE void transpose(Word* squares) {
  for (Index i = 0; i < 8; ++i) transpose_eight<8>(squares + i * kWordLanes);
  for (Index i = 0; i < 8; ++i) transpose_eight<1>(squares + 8 * i * kWordLanes);
}

/// In row r, track t is in column t + kSlope * r: a column for slope 0, a diagonal for slope 1.
template <Index kSlope>
HWY_INLINE Range rows_crossed(const BitMatrix& bits, Range tracks) {
  if (kSlope == 0) return {0, bits.rows()};
  return {std::max<Index>(0, 1 - tracks.end), std::min(bits.rows(), bits.columns() - tracks.begin)};
}

/// Copies 64 rows, each shifted so that a track keeps its bit.
template <Index kSlope>
HWY_INLINE void load_squares(const Word* source, Index row_pitch, Word* squares) {
  const WordTag tag;
#pragma GCC unroll 64
  for (int r = 0; r < kWordBits; ++r, source += row_pitch) {
    // The hardware does not foresee this stride.
    __builtin_prefetch(source + kWordBits * row_pitch + kWordLanes);
    Words row = hn::LoadU(tag, source);
    if (kSlope == 1 && r > 0) {
      row =
          hn::Or(hn::ShiftRightSame(row, r), hn::ShiftLeftSame(hn::LoadU(tag, source + 1), 64 - r));
    }
    hn::Store(row, tag, squares + r * kWordLanes);
  }
}

/// Writes the tracks from `first`, a multiple of 64, as the rows of `strip`.
template <Index kSlope>
HWY_INLINE void gather_strip(const BitMatrix& bits, Index first, Word* strip, Index pitch) {
  const Range rows = rows_crossed<kSlope>(bits, {first, first + kStripTracks});
  const Index end = ceil_div(rows.end, kWordBits);
  HWY_ALIGN std::array<Word, kWordsAtOnce * kStripTracks> squares{};
  for (Index word = rows.begin / kWordBits; word < end; word += kWordsAtOnce) {
    for (Index i = 0; i < std::min(kWordsAtOnce, end - word); ++i) {
      const Word* source =
          bits.row((word + i) * kWordBits) + first / kWordBits + kSlope * (word + i);
      load_squares<kSlope>(source, bits.pitch(), &squares[i * kStripTracks]);
      transpose(&squares[i * kStripTracks]);
    }
    for (Index t = 0; t < kStripTracks; ++t) {
      const Word* source = &squares[t % kWordBits * kWordLanes + t / kWordBits];
      for (Index i = 0; i < kWordsAtOnce; ++i)
        strip[t * pitch + word + i] = source[i * kStripTracks];
    }
  }
}

/// Scans the last `ends.size()` tracks of the slope; the last of all is the top right cell's.
template <Index kSlope>
void scan_crossing_tracks(const BitMatrix& bits, RunWorkspace& workspace, Index* recurrent,
                          Index* white, std::vector<TileEnds>& ends) {
  const Range tracks{bits.columns() - std::ssize(ends), bits.columns()};
  Word* strip = workspace.strip.data() + 1;  // the scanner looks at the word before a track
  for (Index first = tracks.begin & ~(kWordBits - 1); first < tracks.end; first += kStripTracks) {
    gather_strip<kSlope>(bits, first, strip, workspace.pitch);
    for (Index t = std::max(first, tracks.begin); t < std::min(first + kStripTracks, tracks.end);
         ++t) {
      const Range rows = rows_crossed<kSlope>(bits, {t, t + 1});
      const Track track{strip + (t - first) * workspace.pitch, rows.begin, rows.end};
      ends[t - tracks.begin] = scan_track(track, workspace, recurrent, white);
    }
  }
}

void scan_tile(const BitMatrix& bits, RunWorkspace& workspace, TileBorder& border) {
  Index* vertical = workspace.vertical.data();
  Index* white = workspace.white.data();
  for (Index row = 0; row < std::ssize(border.rows); ++row) {
    border.rows[row] = scan_track({bits.row(row), 0, bits.columns()}, workspace, vertical, white);
  }
  scan_crossing_tracks<0>(bits, workspace, vertical, white, border.columns);
  scan_crossing_tracks<1>(bits, workspace, workspace.diagonal.data(), nullptr, border.diagonals);
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {
namespace {

constexpr Index kMaxWordLanes = 8;

}  // namespace

RunWorkspace::RunWorkspace(Index edge)
    : diagonal(edge + 1),
      vertical(edge + 1),
      white(edge + 1),
      pitch(ceil_div(edge, kWordBits) + kWordsAtOnce),
      strip(kMaxWordLanes * kWordBits * pitch + BitMatrix::kMarginWords),
      edges(kWordBits),
      coloured(pitch + BitMatrix::kMarginWords),
      eroded(pitch + BitMatrix::kMarginWords),
      positions(edge + kWordBits) {}

HWY_EXPORT(scan_tile);

void find_runs(const BitMatrix& bits, RunWorkspace& workspace, TileBorder& border) {
  HWY_DYNAMIC_DISPATCH(scan_tile)(bits, workspace, border);
}

}  // namespace quadrat::rqa::cpu
#endif
