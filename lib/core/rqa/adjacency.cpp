#include "core/rqa/adjacency.hpp"

#include <bit>
#include <span>

#include "core/rqa/cpu/sweep.hpp"
#include "core/rqa/kd_order.hpp"

namespace quadrat::rqa {
namespace {

using Block = std::array<Adjacency::Bits, Adjacency::kBlockNodes>;

/// Fills a block with the recurrences of some vectors with the candidates, and returns whether
/// there are any. A box for each 64 of the vectors rules out most candidates at once.
bool fill_block(std::span<const std::int32_t> vectors, std::span<const Box> boxes,
                const cpu::Candidates& candidates, Block& block) {
  Word any = 0;
  cpu::Candidates::Words near{};
  for (Index row = 0; row < std::ssize(vectors); ++row) {
    if (row % kWordBits == 0)
      near = candidates.of_first_criterion().near_to(boxes[row / kWordBits], candidates.all());
    block[row].words = near == decltype(near)() ? near : candidates.recurrences(vectors[row], near);
    for (const Word word : block[row].words) any |= word;
  }
  return any != 0;
}

Adjacency::Band band_of(const Adjacency& adjacency, Index number, const Criteria& criteria,
                        bool keeps_loops) {
  const auto vectors_of = [&](Index block) {
    const Range nodes = adjacency.nodes_of(block);
    return std::span(adjacency.vector_of_node).subspan(nodes.begin, nodes.size());
  };
  const std::span own = vectors_of(number);
  std::vector<Box> boxes;
  for (Index first = 0; first < std::ssize(own); first += kWordBits)
    boxes.emplace_back(criteria[0].comparison,
                       own.subspan(first, std::min(kWordBits, std::ssize(own) - first)));

  Adjacency::Band band;
  cpu::Candidates candidates(criteria, 0);
  std::vector<Block> blocks(1);
  for (Index other = 0; other < std::ssize(adjacency.bands); ++other) {
    candidates.assign(vectors_of(other));
    if (!fill_block(own, boxes, candidates, blocks.back())) continue;
    for (Index row = 0; row < std::ssize(own) && other == number && !keeps_loops; ++row)
      blocks.back()[row].words[row / kWordBits] &= ~(Word{1} << (row % kWordBits));
    band.blocks.push_back(other);
    blocks.emplace_back();
  }
  band.bits.reserve(own.size() * band.blocks.size());
  for (std::size_t row = 0; row < own.size(); ++row) {
    for (std::size_t k = 0; k < band.blocks.size(); ++k) band.bits.push_back(blocks[k][row]);
  }
  return band;
}

}  // namespace

Adjacency::Adjacency(const Criteria& criteria, Index vectors, bool keeps_loops,
                     const Context& context)
    : vector_of_node(kd_order(criteria[0].comparison, {0, vectors}, kWordBits, context.threads())),
      degrees(vectors),
      bands(ceil_div(vectors, kBlockNodes)) {
  Progress progress(context, std::ssize(bands));
  for_each_item(std::ssize(bands), context.threads(), [&](int, Index number) {
    const Band& band = bands[number] = band_of(*this, number, criteria, keeps_loops);
    for (Index node = nodes_of(number).begin; node < nodes_of(number).end; ++node) {
      for (const Bits& bits : std::span(band.row(node), band.blocks.size())) {
        for (const Word word : bits.words) degrees[node] += word == 0 ? 0 : std::popcount(word);
      }
    }
    progress.advance(1);
  });
}

}  // namespace quadrat::rqa
