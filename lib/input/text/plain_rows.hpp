#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "input/selection.hpp"
#include "input/text/line_stream.hpp"

namespace quadrat {

/// The short cut for what most lines of most files are: a full row, with a bare finite number in
/// each chosen cell. It gives what split_cells() and read_cell() would, and leaves any other line
/// to them.
class PlainRows {
 public:
  /// Holds some whole lines, and what a thread has made of those at their start.
  struct Piece {
    std::string_view text;
    std::size_t bytes = 0;
    Index rows = 0;
    std::vector<double> values;
    std::vector<std::string_view> times;
  };

  PlainRows(Separator separator, Index width, ChosenColumns chosen);

  /// Hands over the plain lines that come next, in order and up to `most_rows`. Without a `mark`,
  /// numbers that have one are not plain.
  void read(LineStream& reader, std::optional<DecimalMark> mark, Index most_rows,
            const std::function<void(const Piece&)>& take);

 private:
  void parse(Piece& piece, char mark, Index most_rows) const;
  /// Each returns where the next thing begins, or null if the line is not plain. A newline comes
  /// before `end`.
  const char* read_row(const char* at, const char* end, char mark, double* cells,
                       std::string_view& time) const;
  const char* pass_cell(const char* at) const;
  const char* pass_padding(const char* at) const;

  char separator_;
  /// A tab is a space too, unless it is the separator.
  char tab_;
  std::vector<char> is_chosen_;
  ChosenColumns chosen_;
  std::vector<Piece> pieces_;
};

}  // namespace quadrat
