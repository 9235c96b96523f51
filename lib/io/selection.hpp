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
};

/// The column that has this number or this name.
Index find_column(const std::vector<ColumnInfo>& columns, const std::string& wanted);

/// The names of the chosen columns. One that has none goes by its number.
std::vector<std::string> names_of(const std::vector<ColumnInfo>& columns,
                                  const std::vector<Index>& chosen);

/// The numbers of the columns that the options ask for.
std::vector<Index> select_columns(const std::vector<ColumnInfo>& columns,
                                  const TableOptions& options);

/// The rows that the options ask for, of a file that has `rows`.
Range select_rows(Index rows, const TableOptions& options);

}  // namespace quadrat
