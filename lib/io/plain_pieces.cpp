#include "io/plain_pieces.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/threads.hpp"

namespace quadrat {

void PlainPieces::cut(std::string_view text) {
  for (std::size_t begin = 0, end = 0; Piece& piece : pieces_) {
    end += kPieceBytes;
    piece.text = text.substr(begin, text.substr(0, end).rfind('\n') + 1 - begin);
    begin += piece.text.size();
  }
}

Index PlainPieces::read(LineStream& reader, const PlainRows& rows, std::optional<DecimalMark> mark,
                        Index most_rows, ByteStore& values) {
  // More would only wait for the one that reads and stores.
  constexpr int kMostThreads = 8;
  const int threads = std::min(default_threads(), kMostThreads);
  if (threads == 1) return 0;
  pieces_.resize(2 * Index{threads});
  const Index bytes = std::ssize(pieces_) * kPieceBytes;
  Index taken = 0;
  // A row has a byte at least, so no piece can reach beyond the wanted rows.
  while (most_rows - taken >= bytes) {
    cut(reader.peek(bytes));
    for_each_item(std::ssize(pieces_), threads, [&](int, Index number) {
      // On the thread's own stack, since the pieces share cache lines.
      Piece piece = std::move(pieces_[number]);
      piece.values.clear();
      piece.passed = PlainRows(rows).read(piece.text, mark, bytes, piece.values);
      pieces_[number] = std::move(piece);
    });
    for (const Piece& piece : pieces_) {
      values.append(std::as_bytes(std::span(piece.values)));
      reader.pass(piece.passed.rows, piece.passed.bytes);
      taken += piece.passed.rows;
      if (piece.text.empty() || piece.passed.bytes < piece.text.size()) return taken;
    }
  }
  return taken;
}

}  // namespace quadrat
