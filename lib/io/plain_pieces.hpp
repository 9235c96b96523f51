#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/byte_store.hpp"
#include "io/line_stream.hpp"
#include "io/plain_rows.hpp"

namespace quadrat {

/// Shares out a long stretch of plain lines among threads.
class PlainPieces {
 public:
  static constexpr Index kPieceBytes = 1 << 16;

  /// Appends the chosen values of the plain lines that come next, and returns how many it took. It
  /// stops well short of `most_rows`.
  Index read(LineStream& reader, const PlainRows& rows, std::optional<DecimalMark> mark,
             Index most_rows, ByteStore& values);

 private:
  /// Some whole lines, and what a thread made of them.
  struct Piece {
    std::string_view text;
    PlainRows::Passed passed;
    std::vector<double> values;
  };

  void cut(std::string_view text);

  std::vector<Piece> pieces_;
};

}  // namespace quadrat
