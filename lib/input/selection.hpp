#pragma once

#include <string>
#include <vector>

#include "core/series/columns.hpp"
#include "input/table_options.hpp"

/// These work out which columns and rows of a file the options ask for.
namespace quadrat {

/// Returns whether a column of text is read as codes. For causal discovery they are 0, 1 and so on,
/// in the order in which the categories first occur, so that their names can make no difference.
bool is_coded(const ColumnInfo& column, const TableOptions& options);
void require_few_categories(Index count, const std::vector<ColumnInfo>& columns, Index column);
void note_categories(const std::vector<std::string>& categories,
                     const std::vector<ColumnInfo>& columns, Index column);

/// Each column takes some memory before any value is read.
void require_few_columns(Index count);

/// The names of the chosen columns. One that has none goes by its number.
std::vector<std::string> names_of(const std::vector<ColumnInfo>& columns,
                                  const std::vector<Index>& chosen);

struct ChosenColumns {
  std::vector<Index> values;
  /// It is empty without a time column, and has two if the time of day stands beside the date.
  Range time;
};

ChosenColumns select_columns(const std::vector<ColumnInfo>& columns, const TableOptions& options);

/// Returns whether the options ask for a range of the columns of one row, which then is the series.
bool selects_row(const TableOptions& options);

/// The rows that the options ask for, of a file that has `rows`.
Range select_rows(Index rows, const TableOptions& options);

}  // namespace quadrat
