// Counts the runs of one track that lies along the bits of consecutive words.
// Compiled once for each Highway target.
#if defined(QUADRAT_RQA_CPU_TRACK_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_RQA_CPU_TRACK_INL_HPP
#undef QUADRAT_RQA_CPU_TRACK_INL_HPP
#else
#define QUADRAT_RQA_CPU_TRACK_INL_HPP
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/device/simd-inl.hpp"
#include "core/rqa/cpu/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {

using namespace quadrat::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<Word>;
using Words = hn::Vec<WordTag>;
inline constexpr Index kWordLanes = kLanes<Word>;

/// The cells `begin` to `end` of a string of bits. The words around them can be read, and mean
/// nothing.
struct Track {
  const Word* words;
  Index begin;
  Index end;

  /// Returns the same cells, beginning within the first word.
  [[nodiscard]] Track rebased() const {
    const Index skipped = begin >> 6;
    return {words + skipped, begin - skipped * kWordBits, end - skipped * kWordBits};
  }
  [[nodiscard]] Index word_count() const { return (end + kWordBits - 1) >> 6; }
  [[nodiscard]] bool cell(Index position) const {
    return ((words[position >> 6] >> (position & 63)) & 1) != 0;
  }
};

HWY_INLINE Word all_bits(bool value) {
  return value ? ~Word{0} : 0;
}

/// Returns 63 for a word of zeros, which spares the branch that std::countr_zero has for it.
HWY_INLINE int lowest_bit(Word word) {
  return std::countr_zero(word | (Word{1} << 63));
}

HWY_INLINE Index first_run_length(Track track) {
  const Word colour = all_bits(track.cell(track.begin));
  Index word = track.begin >> 6;
  Word other = (track.words[word] ^ colour) & (~Word{0} << (track.begin & 63));
  while (other == 0 && word + 1 < track.word_count()) other = track.words[++word] ^ colour;
  return std::min(word * kWordBits + std::countr_zero(other), track.end) - track.begin;
}

/// The track must have both colours.
HWY_INLINE Index last_run_length(Track track) {
  const Index last = track.end - 1;
  const Word colour = all_bits(track.cell(last));
  Index word = last >> 6;
  Word other = (track.words[word] ^ colour) & (~Word{0} >> (63 - (last & 63)));
  while (other == 0) other = track.words[--word] ^ colour;
  return track.end - ((word + 1) * kWordBits - std::countl_zero(other));
}

/// Clears what lies outside a rebased track in a copy of its words, and a vector's worth after it.
HWY_INLINE void clear_outside(Track track, Word* copy) {
  const Index count = track.word_count();
  copy[0] &= ~Word{0} << track.begin;
  copy[count - 1] &= ~Word{0} >> (-track.end & 63);
  hn::StoreU(hn::Zero(WordTag()), WordTag(), copy + count);
}

/// Appends the positions of the set bits. It writes four at a time whether or not there are so
/// many, since a branch on each would be mispredicted.
HWY_INLINE std::uint32_t* append_positions(Word word, std::uint32_t base, std::uint32_t* next) {
  std::uint32_t* const end = next + std::popcount(word);
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      next[i] = base + static_cast<std::uint32_t>(lowest_bit(word));
      HWY_FENCE;  // or the compiler gathers the four into a vector, which is slower
      word &= word - 1;
    }
    next += 4;
  } while (word != 0);
  return end;
}

/// Lists the cells of a rebased track that differ from the cell before, and returns how many.
HWY_INLINE Index list_edges(Track track, RunWorkspace& workspace) {
  const WordTag tag;
  const Index count = track.word_count();
  Word* edges = workspace.edges.data();
  std::uint32_t* next = workspace.positions.data();
  for (Index first = 0; first < count; first += kWordBits) {
    const Index size = std::min(count - first, kWordBits);
    Word busy = 0;
    for (Index i = 0; i < size; i += kWordLanes) {
      const Words cells = hn::LoadU(tag, track.words + first + i);
      const Words before = hn::Or(hn::ShiftLeft<1>(cells),
                                  hn::ShiftRight<63>(hn::LoadU(tag, track.words + first + i - 1)));
      hn::StoreU(hn::Xor(cells, before), tag, edges + i);
      busy |= bits_of(tag, hn::Not(hn::Eq(cells, before))) << i;
    }
    if (first == 0) edges[0] &= ~Word{0} << track.begin;
    if (first + size == count) edges[size - 1] &= ~Word{0} >> (-track.end & 63);
    // Each word is loaded before the positions of the one before are stored. Where the processor
    // may not let loads overtake stores, as on many virtual machines, that doubles the speed.
    busy &= low_bits(size);
    int i = lowest_bit(busy);
    for (Word word = edges[i]; busy != 0;) {
      const auto base = static_cast<std::uint32_t>((first + i) * kWordBits);
      busy &= busy - 1;
      i = lowest_bit(busy);
      next = append_positions(std::exchange(word, edges[i]), base, next);
    }
  }
  return next - workspace.positions.data();
}

/// Counts the gaps between the listed edges by their length: the first in `even`, the second in
/// `odd`, and so on. Up to seven gaps of length 0 are counted too.
HWY_INLINE void count_gaps(RunWorkspace& workspace, Index edges, Index* even, Index* odd) {
  constexpr Index kAtOnce = 8;
  std::uint32_t* positions = workspace.positions.data();
  std::fill_n(positions + edges, kAtOnce, positions[edges - 1]);
  for (Index first = 0; first + 1 < edges; first += kAtOnce) {
    std::array<std::uint32_t, kAtOnce> gaps;  // all loads first, as in list_edges
    for (Index i = 0; i < kAtOnce; ++i) gaps[i] = positions[first + i + 1] - positions[first + i];
    for (Index i = 0; i < kAtOnce; i += 2) {
      if (even != nullptr) ++even[gaps[i]];
      if (odd != nullptr) ++odd[gaps[i + 1]];
    }
  }
}

HWY_INLINE Words population_counts(Words words) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET <= HWY_AVX3_DL
  return hn::PopulationCount(words);
#else
  return hn::SumsOf8(
      hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, WordTag>(), words)));
#endif
}

HWY_INLINE Index total(Words counts) {
  return static_cast<Index>(hn::GetLane(hn::SumOfLanes(WordTag(), counts)));
}

/// Counts the runs of one colour in a rebased track where they are too many to visit each.
///
/// Erosion takes the last cell off every run, so the number of cells that it removes is the number
/// of runs. Repeating it therefore counts the runs of at least 1, 2, 3, ... cells without finding
/// any. The few that outlast it are then found by their edges.
HWY_INLINE void count_by_erosion(Track track, bool colour, RunWorkspace& workspace, Index* counts) {
  const WordTag tag;
  const Index count = track.word_count();
  Word* coloured = workspace.coloured.data();
  Word* eroded = workspace.eroded.data() + 1;  // after a word of zeros
  for (Index i = 0; i < count; i += kWordLanes) {
    hn::StoreU(hn::Xor(hn::LoadU(tag, track.words + i), hn::Set(tag, all_bits(!colour))), tag,
               coloured + i);
  }
  clear_outside(track, coloured);
  Words sums = hn::Zero(tag);
  for (Index i = 0; i < count; i += kWordLanes)
    sums = hn::Add(sums, population_counts(hn::LoadU(tag, coloured + i)));

  Index cells = total(sums);
  Index runs = 0;
  int depth = 0;
  const Word* source = coloured;
  do {
    ++depth;
    sums = hn::Zero(tag);
    for (Index i = 0; i < count; i += kWordLanes) {
      const Words ahead = hn::Or(hn::ShiftRightSame(hn::LoadU(tag, coloured + i), depth),
                                 hn::ShiftLeftSame(hn::LoadU(tag, coloured + i + 1), 64 - depth));
      const Words kept = hn::And(hn::LoadU(tag, source + i), ahead);
      hn::StoreU(kept, tag, eroded + i);
      sums = hn::Add(sums, population_counts(kept));
    }
    source = eroded;
    runs = cells - total(sums);
    cells -= runs;
    // They are booked at this length until a deeper step shows some of them to be longer.
    counts[depth] += runs;
    counts[depth - 1] -= runs;
  } while (runs > count && depth < 63);

  eroded[count] = 0;
  const Index edges = list_edges({eroded, track.begin, track.end + 1}, workspace);
  counts[depth] -= edges / 2;
  const std::uint32_t* positions = workspace.positions.data();
  for (Index i = 0; i < edges; i += 2) ++counts[positions[i + 1] - positions[i] + depth];
}

/// Returns whether a rebased track changes colour so often that erosion pays, judged by a few of
/// its words.
HWY_INLINE bool is_choppy(Track track) {
  constexpr Index kSampleWords = 4;
  constexpr Index kEdgesPerWord = 8;
  const Index count = track.word_count();
  if (count < 2 * kSampleWords) return false;
  Index edges = 0;
  for (Index i = 0; i < kSampleWords; ++i) {
    const Word cells = track.words[(2 * i + 1) * count / (2 * kSampleWords)];
    edges += std::popcount(cells ^ (cells << 1));
  }
  return edges > kSampleWords * kEdgesPerWord;
}

/// Counts the inner runs of a track and returns the outer two. `white` may be null.
/// The counts at length 0 are scratch.
HWY_INLINE TileEnds scan_track(Track track, RunWorkspace& workspace, Index* recurrent,
                               Index* white) {
  const auto signed_run = [&](Index length, Index position) {
    return static_cast<std::int32_t>(track.cell(position) ? length : -length);
  };
  const Index head = first_run_length(track);
  if (track.begin + head == track.end) return {signed_run(head, track.begin), 0};
  const Index tail = last_run_length(track);

  const Track inner = Track{track.words, track.begin + head, track.end - tail}.rebased();
  if (is_choppy(inner)) {
    count_by_erosion(inner, true, workspace, recurrent);
    if (white != nullptr) count_by_erosion(inner, false, workspace, white);
  } else {
    // One cell more, for the edge at which the tail begins.
    const Index edges = list_edges({inner.words, inner.begin, inner.end + 1}, workspace);
    const bool recurrent_first = inner.cell(inner.begin);
    count_gaps(workspace, edges, recurrent_first ? recurrent : white,
               recurrent_first ? white : recurrent);
  }
  return {signed_run(head, track.begin), signed_run(tail, track.end - 1)};
}

}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
