#pragma once

#include <string>

#include "files/stored_array.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

/// A table from Python, whose columns need not all be numbers. python/quadrat/formats/frames.py
/// makes it.
struct Frame {
  /// Dates are seconds from 1970 on their own clock. The values of a column of text are the
  /// places of its `categories`, which it `repeats` unless it only labels the rows.
  StoredArray array;
  /// It is null for a plain array. Else each column has a `name` and a `kind`, which is number,
  /// text, date or seconds. It may be the `index`, have the `cells` of text that begins with a
  /// digit, and have `offsets` from UTC as pairs of a first row and seconds.
  Record columns;
};

/// Reads a line of JSON with the `shape` and the `columns`, and then float64 column by column.
Frame read_frame(const std::string& path);

/// Does for a frame what table_of_array() does for an array.
TimedTable table_of_frame(const std::string& name, const Frame& frame, const TableOptions& options,
                          Index memory_limit);

}  // namespace quadrat
