#include "core/rqa/cpu/screen.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/threads.hpp"
#include "core/rqa/cpu/float_tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/screen.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<float>;
constexpr Index kVectorsPerWord = kWordBits / kWidth;
/// A block is one word of so many rows. Its distances stay in registers, and share their loads.
constexpr Index kBlockRows = kWidth == 16 ? 4 : 1;
using Block = std::array<std::array<Vector, kVectorsPerWord>, kBlockRows>;
/// Where a mask is whole bytes of a word, storing it there spares shifting it into place.
constexpr bool kStoresMasks = kWidth >= 8 && std::endian::native == std::endian::little;
/// A panel is so many words of all rows: its columns stay in the first cache.
constexpr Index kPanelWords = 16;

static_assert(kWordBits <= FloatTile::Side::kPadding && kWordBits % kBlockRows == 0);

/// Lays out the columns of a word for aligned loads: their norms, then each component.
void pack(const FloatTile& tile, Index first, float* packed) {
  const float factor = tile.metric == Metric::euclidean ? -2 : 1;
  packed = std::copy_n(&tile.columns.norms[first], kWordBits, packed);
  for (const Index offset : tile.columns.offsets) {
    const float* component = &tile.columns.samples[first + offset];
    for (Index j = 0; j < kWordBits; ++j) *packed++ = factor * component[j];
  }
}

template <Metric kMetric>
HWY_INLINE Vector with_term(Vector distance, Vector own, Vector other) {
  if (kMetric == Metric::euclidean) return hn::MulAdd(own, other, distance);
  const Vector gap = hn::Abs(hn::Sub(own, other));
  return kMetric == Metric::maximum ? hn::Max(distance, gap) : hn::Add(distance, gap);
}

/// Returns the distances but for the norms of the rows.
template <Metric kMetric>
HWY_INLINE Block distances_of(const float* rows, std::span<const Index> offsets,
                              const float* packed) {
  const Tag tag;
  Block block;
  for (auto& row : block) {
    for (Index v = 0; v < kVectorsPerWord; ++v) row[v] = hn::Load(tag, packed + v * kWidth);
  }
  for (const Index offset : offsets) {
    packed += kWordBits;
    for (Index r = 0; r < kBlockRows; ++r) {
      const Vector own = hn::Set(tag, rows[offset + r]);
      for (Index v = 0; v < kVectorsPerWord; ++v)
        block[r][v] = with_term<kMetric>(block[r][v], own, hn::Load(tag, packed + v * kWidth));
    }
  }
  return block;
}

/// Writes a word in each row of the block, and returns whether any is in doubt. It takes a copy,
/// since GCC keeps a constant block that is passed by reference in memory.
HWY_INLINE bool decide(Block block, const float* norms, FloatTile::Limits limits, Word* target,
                       Index pitch) {
  const Tag tag;
  // Read as unsigned numbers, small positive floats are the least of all.
  const hn::RebindToUnsigned<Tag> unsigned_tag;
  const auto doubt = hn::Set(unsigned_tag, std::bit_cast<std::uint32_t>(limits.doubt));
  const Vector limit = hn::Set(tag, limits.sure);

  auto nearest = doubt;
  for (Index r = 0; r < kBlockRows; ++r, target += pitch) {
    const Vector sure = hn::Sub(limit, hn::Set(tag, norms[r]));
    void* const target_bytes = target;
    Word word = 0;
    for (Index v = 0; v < kVectorsPerWord; ++v) {
      const Vector excess = hn::Sub(block[r][v], sure);
      const auto passes = hn::Lt(excess, hn::Zero(tag));
      if constexpr (kStoresMasks) {
        hn::StoreMaskBits(tag, passes, static_cast<std::uint8_t*>(target_bytes) + v * kWidth / 8);
      } else {
        word |= bits_of(tag, passes) << (v * kWidth);
      }
      nearest = hn::Min(nearest, hn::BitCast(unsigned_tag, excess));
    }
    if (!kStoresMasks) *target = word;
  }
  return !hn::AllTrue(unsigned_tag, hn::Eq(nearest, doubt));
}

/// Puts a word in doubt in each row from a block's first up to `end_row`.
HWY_INLINE void add_blocks(Undecided& undecided, std::span<const Undecided::Place> blocks,
                           Index end_row) {
  for (Undecided::Place place : blocks) {
    for (; place.row < end_row; ++place.row) undecided.words.push_back(place);
  }
}

template <Metric kMetric>
HWY_NOINLINE Undecided screen_by(const FloatTile& tile, BitMatrix& bits) {
  const Index rows = bits.rows();
  const Index words = bits.words_per_row();
  const Index pitch = bits.pitch();
  const std::span offsets = tile.rows.offsets;
  const Index floats_per_word = (1 + std::ssize(offsets)) * kWordBits;
  const auto packed = hwy::AllocateAligned<float>(std::min(words, kPanelWords) * floats_per_word);
  const FloatTile::Limits limits = tile.limits;

  Undecided undecided;
  // The first row of each block in doubt. Growing a vector there would spill the registers.
  std::vector<Undecided::Place> blocks(kPanelWords);
  Index screened = 0;
  for (Index first = 0; first < words; first += kPanelWords) {
    check_cancellation();
    const Range panel = overlap({0, words}, {first, first + kPanelWords});
    for (Index word = panel.begin; word < panel.end; ++word)
      pack(tile, word * kWordBits, &packed[(word - first) * floats_per_word]);
    for (Index row = 0; row < rows; row += kBlockRows) {
      const float* samples = &tile.rows.samples[row];
      const float* norms = &tile.rows.norms[row];
      Word* const target = bits.row(row);
      Undecided::Place* next = blocks.data();
      for (Index word = panel.begin; word < panel.end; ++word) {
        const Block block =
            distances_of<kMetric>(samples, offsets, &packed[(word - first) * floats_per_word]);
        if (HWY_UNLIKELY(decide(block, norms, limits, target + word, pitch)))
          *next++ = {static_cast<std::int32_t>(row), static_cast<std::int32_t>(word)};
      }
      add_blocks(undecided, {blocks.data(), next}, std::min(row + kBlockRows, rows));
      screened += kBlockRows * panel.size();
      constexpr Index kWordsOfGrace = 4096;
      if (std::ssize(undecided.words) > kWordsOfGrace + screened / 3) return {.all = true};
    }
  }
  return undecided;
}

Undecided screen_tile(const FloatTile& tile, BitMatrix& bits) {
  if (tile.metric == Metric::euclidean) return screen_by<Metric::euclidean>(tile, bits);
  if (tile.metric == Metric::maximum) return screen_by<Metric::maximum>(tile, bits);
  return screen_by<Metric::manhattan>(tile, bits);
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(screen_tile);

Undecided screen(const Criterion& criterion, BitMatrix& bits) {
  // The other effects visit only the few words that have a point left.
  const std::optional<FloatTile> tile = criterion.effect == Effect::sets
                                            ? float_tile(criterion.comparison, bits.tile())
                                            : std::nullopt;
  return tile ? HWY_DYNAMIC_DISPATCH(screen_tile)(*tile, bits) : Undecided{.all = true};
}

}  // namespace quadrat::rqa::cpu
#endif
