#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/index.hpp"

namespace quadrat {

enum class Separator : char { comma = ',', semicolon = ';', tab = '\t', space = ' ' };
enum class DecimalMark : char { point = '.', comma = ',' };
enum class BlankRows : std::uint8_t { skip, missing };
enum class DateOrder : std::uint8_t { day_first, month_first };

/// Tools take the flags in these groups, which the table gives in place of stages. A second file
/// has its own flags of the first group.
inline constexpr Stages kSelectionFlags = 1;
inline constexpr Stages kFormatFlags = 2;
inline constexpr Stages kTimeFlags = 4;
inline constexpr Stages kAllColumnsFlag = 8;
inline constexpr Stages kDropFlag = 16;
inline constexpr Stages kCategoriesFlag = 32;

/// Says what to take from a file, and the answers to whatever it leaves ambiguous.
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
  /// This holds without `columns`: take all but those that label the rows, and those in `dropped`.
  bool all_columns = false;
  std::vector<std::string> dropped;
  std::string encoding;
  std::optional<bool> header;
  /// It is empty for the first column of dates, if there is one.
  std::string time_column;
  std::optional<double> sampling_rate;
  std::string resample;
  bool sort_by_time = false;
  std::optional<DateOrder> date_order;
  /// The flags of a second file begin with this, as in --query-column.
  std::string prefix;
  /// The first file's --time-column holds for a second one only if that has such a column.
  bool inherits_time_column = false;
  /// Among all columns, those of text are left out and not refused.
  bool leaves_out_text = false;
  /// Text that repeats is coded as numbers. Only causal discovery can do without their order.
  bool reads_categories = false;
  /// All values are categories, and text has the codes of code_of_category().
  bool is_categorical = false;
  /// Files of format 1 record a reading without times, CF attributes or MATLAB's order.
  bool is_format_1 = false;

  [[nodiscard]] bool wants_only_column() const {
    return columns.empty() && !all_columns && dropped.empty();
  }
  /// A column of True and False must not compete with a file's only column of numbers.
  [[nodiscard]] bool reads_booleans() const {
    return reads_categories || is_categorical || !columns.empty();
  }
  [[nodiscard]] bool selects() const { return !columns.empty() || first_row > 0 || end_row; }
  [[nodiscard]] bool has_no_time() const { return time_column == "none" || is_format_1; }
  /// Returns these answers about the format, with the columns and rows of a second file.
  [[nodiscard]] TableOptions with_selection_of(const TableOptions& second) const;
  /// Does the same for a file that is to have as many channels as the first. Unless its columns are
  /// chosen, all are read, and columns_like() picks among them.
  [[nodiscard]] TableOptions with_selection_of(const TableOptions& second, Index channels) const;
  /// Reads the value of --rows.
  void parse_rows(std::string_view text);
  Fields fields();
  /// Returns them as the provenance of a file holds them. Nothing is stored for a file read whole.
  [[nodiscard]] Record describe() const;
};

}  // namespace quadrat
