#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa {

/// Collects the diagonal lines of a band of rows, which threads may add in any order.
class DiagonalLines {
 public:
  struct Line {
    std::int32_t row;
    std::int32_t column;
    std::int32_t length;
  };

  DiagonalLines(Range band, Shape shape, Index theiler, int threads);

  /// Returns how long a line that begins in this cell can be.
  [[nodiscard]] Index room(Index row, Index column) const {
    return std::min(rows.end - row, columns - column);
  }

  /// Counts the line, unless it touches the border of the band.
  void add(Line line, Histogram& closed) {
    const Index before = std::min<Index>(line.row - rows.begin, line.column);
    const Index after = room(line.row, line.column) - line.length;
    const Index place = 2 * (Index{line.column} - line.row - offsets.begin);
    raise(place, before == 0 ? line.length : -before);
    raise(place + 1, after == 0 ? line.length : -after);
    if (before > 0 && after > 0) closed.add(line.length);
  }
  /// Takes the ends that a device has found.
  void add(std::span<const std::int32_t> other_ends, int threads);

  void store_ends(PartialLines& lines) const;

  Range rows;
  Index columns;
  /// These are the values of column - row that count.
  Range offsets;
  /// Each diagonal has a head and a tail, with the signs of Ends. Each line proposes both, and the
  /// outermost proposes the greatest.
  std::vector<std::int32_t> ends;

 private:
  void raise(Index place, Index value) {
    const std::atomic_ref end(ends[place]);
    std::int32_t known = end.load(std::memory_order_relaxed);
    while (known < value && !end.compare_exchange_weak(known, static_cast<std::int32_t>(value),
                                                       std::memory_order_relaxed)) {
    }
  }
};

}  // namespace quadrat::rqa
