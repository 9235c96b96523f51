#include "core/rqa/diagonal_lines.hpp"

#include <limits>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"

namespace quadrat::rqa {

DiagonalLines::DiagonalLines(Range band, Shape shape, Index theiler, int threads)
    : rows(band),
      columns(shape.columns),
      offsets(Tile{band, {0, columns}, shape.is_symmetric}.diagonals(std::max<Index>(theiler, 1))),
      ends(large_vector(2 * offsets.size(), std::numeric_limits<std::int32_t>::min(), threads)) {}

void DiagonalLines::add(std::span<const std::int32_t> other_ends, int threads) {
  for_each_range(std::ssize(ends), threads, [&](Range places) {
    for (Index place = places.begin; place < places.end; ++place)
      ends[place] = std::max(ends[place], other_ends[place]);
  });
}

void DiagonalLines::store_ends(PartialLines& lines) const {
  for (Index offset = offsets.begin; offset < offsets.end; ++offset) {
    const Index size = overlap(rows, {-offset, columns - offset}).size();
    const Index place = 2 * (offset - offsets.begin);
    const Index head = std::max<Index>(ends[place], -size);
    lines.diagonal(offset) = {head, std::abs(head) == size ? 0 : ends[place + 1]};
  }
}

}  // namespace quadrat::rqa
