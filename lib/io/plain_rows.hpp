#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/table_options.hpp"

namespace quadrat {

/// The short cut for what most lines of most files are: a full row, with a bare finite number in
/// each chosen cell. It gives what split_cells() and read_cell() would, and leaves any other line
/// to them.
class PlainRows {
 public:
  PlainRows(Separator separator, Index width, std::vector<Index> chosen);

  struct Passed {
    Index rows = 0;
    std::size_t bytes = 0;
  };

  /// Appends the chosen values of the plain lines at the start of `text`, up to `most_rows`.
  /// Without a `mark`, numbers that have one are not plain.
  Passed read(std::string_view text, std::optional<DecimalMark> mark, Index most_rows,
              std::vector<double>& values);

 private:
  struct Column {
    bool is_chosen = false;
    double value = 0;
  };

  /// Each returns where the next thing begins, or null if the line is not plain. A newline comes
  /// before `end`.
  const char* read_row(const char* at, const char* end, char mark);
  const char* pass_cell(const char* at) const;
  const char* pass_padding(const char* at) const;

  char separator_;
  /// A tab is a space too, unless it is the separator.
  char tab_;
  std::vector<Column> columns_;
  std::vector<Index> chosen_;
};

}  // namespace quadrat
