#pragma once

#include <vector>

#include "input/selection.hpp"
#include "input/text/line_stream.hpp"

namespace quadrat {

/// Says how a text file arranges its values.
struct TextLayout {
  /// Returns whether a row has the columns of the others. Empty cells and flags such as * may come
  /// and go at its end.
  [[nodiscard]] bool fits(std::span<const std::string_view> cells) const;

  Separator separator = Separator::space;
  std::vector<ColumnInfo> columns;
  /// The first line that holds values.
  Index first_line = 0;
  /// Lines above it that are no plain header, comment or blank: the user is told of these.
  std::vector<Index> title_lines;
  bool is_one_row = false;
  /// This is set if the rows are the lower triangle of a covariance matrix, to 0 if the file does
  /// not say of how many samples.
  std::optional<Index> samples;
};

/// Works out the layout from the top of the text, and refuses to guess where it is ambiguous.
/// Passes over no line.
TextLayout detect_layout(LineStream& text, const TableOptions& options);

}  // namespace quadrat
