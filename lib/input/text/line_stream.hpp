#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "files/files.hpp"
#include "input/text/cells.hpp"

namespace quadrat {

/// No line may be longer, but for a file that is one long row, which is taken a piece at a time.
inline constexpr std::size_t kMaxLine = std::size_t{4} << 20;

void require_short(const Line& line);

/// The lines of a text of any size. What it hands out is valid until the next call.
class LineStream {
 public:
  explicit LineStream(ByteStream text) : text_(std::move(text)) {}

  /// Returns what comes next, without passing over it: `size` bytes or more, or else all that is
  /// left.
  std::string_view peek(std::size_t size);
  /// Passes over whole lines that peek() has shown.
  void pass(Index lines, std::size_t bytes) {
    number_ += lines;
    taken_ += bytes;
  }
  [[nodiscard]] Index next_number() const { return number_; }
  std::optional<Line> next();
  /// Takes from a line that may not fit in memory: its next cells, and whether they are its last.
  std::pair<Line, bool> next_cells(Separator separator);

 private:
  Line take(std::size_t size, bool ends_line);

  ByteStream text_;
  std::string buffer_;
  std::size_t taken_ = 0;
  Index number_ = 1;
};

}  // namespace quadrat
