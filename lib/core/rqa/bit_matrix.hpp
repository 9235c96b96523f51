#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/rqa/tiling.hpp"

namespace quadrat::rqa {

/// 64 neighbouring cells of a row, the first in the lowest bit.
using Word = std::uint64_t;
inline constexpr Index kWordBits = 64;

/// The lowest `count` bits, for 0 <= count <= 64.
constexpr Word low_bits(Index count) {
  return count == kWordBits ? ~Word{0} : (Word{1} << count) - 1;
}

/// Calls `visit` with the place of each bit that is set.
void for_each_bit(std::span<const Word> words, const auto& visit) {
  for (Index first = 0; Word word : words) {
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    first += kWordBits;
  }
}

/// The cells of a rectangle of the recurrence matrix. Positions count from its own corner.
///
/// Vector code reads whole blocks, so it may go up to kWordBits rows and kMarginWords words beyond
/// any edge. What it finds there, and in a row's last word beyond the last column, means nothing.
class BitMatrix {
 public:
  static constexpr Index kMarginWords = 16;

  BitMatrix() = default;
  explicit BitMatrix(const Tile& tile) { reshape(tile); }

  /// Keeps the memory but not the content.
  void reshape(const Tile& tile);

  [[nodiscard]] const Tile& tile() const { return tile_; }
  [[nodiscard]] Index rows() const { return tile_.rows.size(); }
  [[nodiscard]] Index columns() const { return tile_.columns.size(); }
  [[nodiscard]] Index words_per_row() const { return ceil_div(columns(), kWordBits); }
  [[nodiscard]] Index pitch() const { return pitch_; }
  [[nodiscard]] Word* row(Index row) { return &words_[kMarginWords + row * pitch_]; }
  [[nodiscard]] const Word* row(Index row) const { return &words_[kMarginWords + row * pitch_]; }

  [[nodiscard]] bool get(Index row, Index column) const {
    return ((this->row(row)[column / kWordBits] >> (column % kWordBits)) & 1) != 0;
  }
  void set(Index row, Index column, bool value);

  /// Calls `visit` with the column of each recurrent cell of a row.
  template <class Visit>
  void for_each_point(Index row, const Visit& visit) const {
    for (Index first = 0; first < columns(); first += kWordBits) {
      for (Word word = word_at(row, first); word != 0; word &= word - 1)
        visit(first + std::countr_zero(word));
    }
  }
  /// Returns the word that starts at a column that is a multiple of kWordBits, with 0 beyond the
  /// last.
  [[nodiscard]] Word word_at(Index row, Index first) const {
    return this->row(row)[first / kWordBits] & low_bits(std::min(kWordBits, columns() - first));
  }

  /// Copies the cells that the two rectangles have in common.
  void copy_overlap(const BitMatrix& source);

 private:
  Tile tile_;
  Index pitch_ = 0;
  std::vector<Word> words_;
};

}  // namespace quadrat::rqa
