#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>
#include <bit>

#include "core/rqa/density_image.hpp"

// No vectors here: the dispatch is for the processor's population count.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/points.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

void count_in_pixels(const BitMatrix& bits, Index cell, std::vector<Index>& points) {
  const Tile& tile = bits.tile();
  const Range rows = pixels_of(tile.rows, cell);
  const Range columns = pixels_of(tile.columns, cell);
  points.assign(rows.size() * columns.size(), 0);

  std::vector<Word> pixel_ends;
  for (Index pixel = columns.begin; pixel < columns.end; ++pixel) {
    pixel_ends.push_back(std::min((pixel + 1) * cell, tile.columns.end) - tile.columns.begin);
  }
  std::vector<Index> before_word(bits.words_per_row() + 1);
  for (Index row = 0; row < bits.rows(); ++row) {
    const Word* words = bits.row(row);
    Index total = 0;
    for (std::size_t i = 1; i < before_word.size(); ++i)
      before_word[i] = total += std::popcount(words[i - 1]);

    Index pixel = ((tile.rows.begin + row) / cell - rows.begin) * columns.size();
    Index before_pixel = 0;
    for (const Word end : pixel_ends) {
      const Word in_word = words[end / kWordBits] & ((Word{1} << (end % kWordBits)) - 1);
      const Index before_next = before_word[end / kWordBits] + std::popcount(in_word);
      points[pixel++] += before_next - before_pixel;
      before_pixel = before_next;
    }
  }
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(count_in_pixels);

void count_points(const BitMatrix& bits, Index cell, std::vector<Index>& points) {
  HWY_DYNAMIC_DISPATCH(count_in_pixels)(bits, cell, points);
}

}  // namespace quadrat::rqa::cpu
#endif
