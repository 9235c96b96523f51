// Only this target counts the bits of a vector in one instruction.
#define HWY_WANT_AVX3_DL

#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/triangles.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

/// This is a part of one node's row, with the place of the same block in the rows of another band.
struct SharedBlock {
  const Adjacency::Bits* own;
  Index other_place;
};

HWY_INLINE Index count_shared_bits(std::span<const SharedBlock> shared,
                                   const Adjacency::Bits* other_row) {
  const hn::CappedTag<Word, Adjacency::kBlockNodes / kWordBits> tag;
  auto counts = hn::Zero(tag);
  for (const auto [own, other_place] : shared) {
    for (std::size_t word = 0; word < own->words.size(); word += hn::Lanes(tag)) {
      const auto both = hn::And(hn::Load(tag, &own->words[word]),
                                hn::Load(tag, &other_row[other_place].words[word]));
      counts = hn::Add(counts, hn::PopulationCount(both));
    }
  }
  return static_cast<Index>(hn::GetLane(hn::SumOfLanes(tag, counts)));
}

void count_between_blocks(const Adjacency& adjacency, Index first_block, Index second_block,
                          std::span<EdgeSums> sums) {
  const Adjacency::Band& first = adjacency.bands[first_block];
  const Adjacency::Band& second = adjacency.bands[second_block];
  const auto place_in = [](const Adjacency::Band& band, Index block) {
    const auto found = std::ranges::lower_bound(band.blocks, block);
    return found != band.blocks.end() && *found == block ? found - band.blocks.begin() : -1;
  };
  std::vector<Index> other_places(first.blocks.size());
  std::ranges::transform(first.blocks, other_places.begin(),
                         [&](Index block) { return place_in(second, block); });
  const Index edges_place = place_in(first, second_block);
  const auto is_empty = [](const Adjacency::Bits& bits) {
    return std::ranges::all_of(bits.words, [](Word word) { return word == 0; });
  };

  std::vector<SharedBlock> shared;
  const Range nodes = adjacency.nodes_of(first_block);
  for (Index node = nodes.begin; node < nodes.end; ++node) {
    const Adjacency::Bits* row = first.row(node);
    if (is_empty(row[edges_place])) continue;
    shared.clear();
    for (std::size_t k = 0; k < other_places.size(); ++k) {
      if (other_places[k] >= 0 && !is_empty(row[k])) shared.push_back({&row[k], other_places[k]});
    }
    EdgeSums own = sums[node];
    for (Index origin = second_block * Adjacency::kBlockNodes; Word word : row[edges_place].words) {
      for (; word != 0; word &= word - 1) {
        const Index other = origin + std::countr_zero(word);
        if (other <= node) continue;
        const Index common = count_shared_bits(shared, second.row(other));
        own.common_neighbours += common;
        own.neighbour_degrees += adjacency.degrees[other];
        sums[other].common_neighbours += common;
        sums[other].neighbour_degrees += adjacency.degrees[node];
      }
      origin += kWordBits;
    }
    sums[node] = own;
  }
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(count_between_blocks);

void count_common_neighbours(const Adjacency& adjacency, Index first_block, Index second_block,
                             std::span<EdgeSums> sums) {
  HWY_DYNAMIC_DISPATCH(count_between_blocks)(adjacency, first_block, second_block, sums);
}

}  // namespace quadrat::rqa::cpu
#endif
