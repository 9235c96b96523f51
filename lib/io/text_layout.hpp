#pragma once

#include <vector>

#include "io/line_stream.hpp"
#include "io/selection.hpp"

namespace quadrat {

/// How a text file arranges its values.
struct TextLayout {
  Separator separator = Separator::space;
  std::vector<ColumnInfo> columns;
  /// The first line that holds values.
  Index first_line = 0;
  /// Lines above it that are no plain header, comment or blank: the user is told of these.
  std::vector<Index> title_lines;
  bool is_one_row = false;
};

/// Works out the layout from the top of the text, and refuses to guess where it is ambiguous.
/// Passes over no line.
TextLayout detect_layout(LineStream& text, const TableOptions& options);

}  // namespace quadrat
