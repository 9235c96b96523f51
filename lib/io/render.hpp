#pragma once

#include <string>
#include <string_view>

#include "io/document.hpp"

namespace quadrat {

/// What a result shows beyond its summary.
struct Presentation {
  /// Further keys, for JSON and for a person.
  Record details = Record::object();
  /// Null for the summary as one row.
  std::string (*csv)(const Document&) = nullptr;
};

/// A record as an aligned list for a person. A nested record, or a list of records as a table, is
/// indented under its name.
std::string render_text(const Record& record, int indent = 0);

/// Text as a cell of a CSV file. What a spreadsheet would run as a formula gets a ' before it.
std::string csv_cell(std::string_view text);

/// A record of numbers, or a list of them, as a header and rows, at full precision. An undefined
/// value is an empty cell.
std::string render_csv(const Record& record);

}  // namespace quadrat
