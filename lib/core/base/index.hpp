#pragma once

#include <algorithm>
#include <cstdint>

namespace quadrat {

/// Every size, position and count. Signed, since offsets between positions are.
using Index = std::int64_t;

/// The half-open interval [begin, end).
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] constexpr Index size() const { return end - begin; }
  [[nodiscard]] constexpr bool empty() const { return end <= begin; }
  [[nodiscard]] constexpr bool contains(Index value) const { return begin <= value && value < end; }
  bool operator==(const Range&) const = default;
};

/// May be empty, with its end before its beginning.
constexpr Range overlap(Range a, Range b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

/// The values of column - row in a rectangle.
constexpr Range diagonals_of(Range rows, Range columns) {
  return {columns.begin - rows.end + 1, columns.end - rows.begin};
}

/// Part `index` of `count` nearly equal parts.
constexpr Range part_of(Range whole, Index index, Index count) {
  return {whole.begin + whole.size() * index / count,
          whole.begin + whole.size() * (index + 1) / count};
}

constexpr Index ceil_div(Index numerator, Index denominator) {
  return (numerator + denominator - 1) / denominator;
}

constexpr Index round_up(Index value, Index multiple) {
  return ceil_div(value, multiple) * multiple;
}

}  // namespace quadrat
