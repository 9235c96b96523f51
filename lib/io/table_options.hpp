#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/index.hpp"
#include "io/record.hpp"

namespace quadrat {

class Options;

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
  /// Numbers or words that stand for a missing value.
  std::vector<std::string> missing_markers;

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
            missing_markers,
            all_columns};
  }
};

/// For an argument that names such a file.
std::string help_for_input(std::string_view content);

void declare(Options& options, TableOptions& table);
/// --drop-column, for a tool that reads all columns.
void declare_dropping(Options& options, TableOptions& table);
/// Only --PREFIXcolumn and --PREFIXrows, for a second file.
void declare_selection(Options& options, TableOptions& table, const std::string& prefix);

/// As a file's provenance holds them. Those at their defaults are left out.
Record describe(const TableOptions& options);
TableOptions to_table_options(const Record& described);

}  // namespace quadrat
