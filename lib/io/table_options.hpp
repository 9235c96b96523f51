#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/index.hpp"
#include "io/record.hpp"

namespace quadrat {

class Options;

enum class Separator : char { comma = ',', semicolon = ';', tab = '\t', space = ' ' };
enum class DecimalMark : char { point = '.', comma = ',' };
enum class BlankRows : std::uint8_t { skip, missing };
enum class DateOrder : std::uint8_t { day_first, month_first };

/// What to take from a file, and the answers to whatever it leaves ambiguous.
struct TableOptions {
  /// Names, numbers from 0 or ranges of them. None means the file's only numeric column.
  std::vector<std::string> columns;
  Index first_row = 0;
  std::optional<Index> end_row;
  std::optional<Separator> separator;
  std::optional<DecimalMark> decimal;
  std::optional<BlankRows> blank;
  std::optional<Index> skip_lines;
  /// Numbers or words that stand for a missing value. "none" says that no others do.
  std::vector<std::string> missing_markers;
  /// Without `columns`: take all but those that label the rows, and those in `dropped`.
  bool all_columns = false;
  std::vector<std::string> dropped;
  std::string encoding;
  std::optional<bool> header;
  /// Empty for the first column of dates, if there is one.
  std::string time_column;
  std::optional<double> sampling_rate;
  std::string resample;
  bool sort_by_time = false;
  std::optional<DateOrder> date_order;
  /// The flags of a second file begin with this, as in --query-column.
  std::string prefix;
  /// The first file's --time-column holds for a second one only if that has such a column.
  bool inherits_time_column = false;
  /// Files of format 1 record a reading without times, CF attributes or MATLAB's order.
  bool is_format_1 = false;

  [[nodiscard]] bool wants_only_column() const {
    return columns.empty() && !all_columns && dropped.empty();
  }
  [[nodiscard]] bool selects() const { return !columns.empty() || first_row > 0 || end_row; }
  [[nodiscard]] bool has_no_time() const { return time_column == "none" || is_format_1; }
  /// Returns these answers about the format, with the columns and rows of a second file.
  [[nodiscard]] TableOptions with_selection_of(const TableOptions& second) const;
  /// Rewrites a message for a second file, so that --column becomes --query-column.
  [[nodiscard]] std::string with_own_flags(std::string message) const;
};

/// For an argument that names such a file.
std::string help_for_input(std::string_view content);

void declare(Options& options, TableOptions& table);
/// The flags about time, for a tool whose rows follow each other.
void declare_time(Options& options, TableOptions& table);
/// --drop-column, for a tool that reads all columns.
void declare_dropping(Options& options, TableOptions& table);
/// The flags that a second file has to itself, such as --PREFIXcolumn.
void declare_selection(Options& options, TableOptions& table, const std::string& prefix);

/// As a file's provenance holds them. Those at their defaults are left out.
Record describe(const TableOptions& options);
TableOptions to_table_options(const Record& described);

}  // namespace quadrat
