#pragma once

#include <string>
#include <vector>

#include "io/table_options.hpp"

/// Which columns and rows of a file the options ask for.
namespace quadrat {

/// Each column takes some memory before any value is read.
void require_few_columns(Index count);

/// What a reader knows about a column before it takes the values.
struct ColumnInfo {
  std::vector<std::string> names;
  bool numeric = true;
  /// Text other than dates and times.
  bool has_words = false;
  /// A cell with a date or a time of day, if it has such.
  std::string time;
};

/// The column that has this number or this name.
Index find_column(const std::vector<ColumnInfo>& columns, const std::string& wanted);

/// The names of the chosen columns. One that has none goes by its number.
std::vector<std::string> names_of(const std::vector<ColumnInfo>& columns,
                                  const std::vector<Index>& chosen);

struct ChosenColumns {
  std::vector<Index> values;
  /// It is empty without a time column, and has two if the time of day stands beside the date.
  Range time;
};

ChosenColumns select_columns(const std::vector<ColumnInfo>& columns, const TableOptions& options);

/// Whether the options ask for a range of the columns of one row, which then is the series.
bool selects_row(const TableOptions& options);

/// The rows that the options ask for, of a file that has `rows`.
Range select_rows(Index rows, const TableOptions& options);

}  // namespace quadrat
