#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/index.hpp"
#include "base/names.hpp"
#include "io/record.hpp"

namespace quadrat {

class Options;

/// Numbers in rows and columns, in row-major order. NaN marks a missing value.
struct Table {
  std::vector<double> values;
  Index columns = 1;
  /// Where the first row stood among the rows of its file, for messages.
  Index first_row = 0;

  [[nodiscard]] Index rows() const { return std::ssize(values) / columns; }
};

enum class Separator : char { comma = ',', semicolon = ';', tab = '\t', space = ' ' };
enum class DecimalMark : char { point = '.', comma = ',' };
enum class BlankRows : std::uint8_t { skip, missing };

/// What to take from a file, and the answers to whatever it leaves ambiguous.
struct TableOptions {
  /// Names or 0-based numbers. None means the file's only numeric column.
  std::vector<std::string> columns;
  Index first_row = 0;
  std::optional<Index> end_row;

  std::optional<Separator> separator;
  std::optional<DecimalMark> decimal;
  std::optional<BlankRows> blank;
  Index skip_lines = 0;

  /// Without `columns`: take all but those that label the rows, and those in `dropped`.
  bool all_columns = false;
  std::vector<std::string> dropped;

  [[nodiscard]] bool wants_only_column() const {
    return columns.empty() && !all_columns && dropped.empty();
  }
  [[nodiscard]] bool selects() const { return !columns.empty() || first_row > 0 || end_row; }
  /// These answers about the format, with the columns and rows of `other`.
  [[nodiscard]] TableOptions with_selection_of(TableOptions other) const {
    return {std::move(other.columns),
            other.first_row,
            other.end_row,
            separator,
            decimal,
            blank,
            skip_lines,
            all_columns};
  }
};

void declare(Options& options, TableOptions& table);
/// --drop-column, for a tool that reads all columns.
void declare_dropping(Options& options, TableOptions& table);
/// Only --PREFIXcolumn and --PREFIXrows, for a second file.
void declare_selection(Options& options, TableOptions& table, const std::string& prefix);

/// As a file's provenance holds them. Those at their defaults are left out.
Record describe(const TableOptions& options);
TableOptions to_table_options(const Record& described);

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
