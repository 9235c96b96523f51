#include "core/rqa/bit_matrix.hpp"

namespace quadrat::rqa {
namespace {

Word shifted_word(const Word* words, Index bit) {
  const Index shift = bit % kWordBits;
  const Word* low = words + bit / kWordBits;
  return shift == 0 ? low[0] : (low[0] >> shift) | (low[1] << (kWordBits - shift));
}

void copy_bits(const Word* source, Index from, Word* target, Index to, Index count) {
  while (count > 0) {
    const Index shift = to % kWordBits;
    const Index taken = std::min(count, kWordBits - shift);
    const Word mask = low_bits(taken) << shift;
    Word& word = target[to / kWordBits];
    word = (word & ~mask) | ((shifted_word(source, from) << shift) & mask);
    from += taken;
    to += taken;
    count -= taken;
  }
}

}  // namespace

void BitMatrix::reshape(const Tile& tile) {
  tile_ = tile;
  // An odd pitch spreads the words of a column over all sets of the cache.
  pitch_ = words_per_row() | 1;
  const Index needed = round_up(rows(), kWordBits) * pitch_ + 2 * kMarginWords;
  if (std::ssize(words_) < needed) words_ = std::vector<Word>(needed);
}

void BitMatrix::set(Index row, Index column, bool value) {
  const Word bit = Word{1} << (column % kWordBits);
  Word& word = this->row(row)[column / kWordBits];
  word = value ? word | bit : word & ~bit;
}

void BitMatrix::copy_overlap(const BitMatrix& source) {
  const Tile& from = source.tile_;
  const Range shared_rows = overlap(from.rows, tile_.rows);
  const Range shared_columns = overlap(from.columns, tile_.columns);
  for (Index i = shared_rows.begin; i < shared_rows.end; ++i) {
    copy_bits(source.row(i - from.rows.begin), shared_columns.begin - from.columns.begin,
              row(i - tile_.rows.begin), shared_columns.begin - tile_.columns.begin,
              shared_columns.size());
  }
}

}  // namespace quadrat::rqa
