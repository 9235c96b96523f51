#include "input/table_options.hpp"

#include <tuple>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

constexpr Names<Separator, 4> kSeparators{{{"comma", Separator::comma},
                                           {"semicolon", Separator::semicolon},
                                           {"tab", Separator::tab},
                                           {"space", Separator::space}}};
constexpr Names<DecimalMark, 2> kDecimalMarks{
    {{"point", DecimalMark::point}, {"comma", DecimalMark::comma}}};
constexpr Names<BlankRows, 2> kBlankRows{
    {{"skip", BlankRows::skip}, {"missing", BlankRows::missing}}};

constexpr Names<DateOrder, 2> kDateOrders{
    {{"day-first", DateOrder::day_first}, {"month-first", DateOrder::month_first}}};
constexpr Names<bool, 2> kYesOrNo{{{"yes", true}, {"no", false}}};

}  // namespace

Fields TableOptions::fields() {
  return {
      Field("columns", columns,
            all_columns ? "The columns to read, counted from 0 (default: all)"
                        : "The columns to read, counted from 0 (default: the only numeric one)",
            {.stages = kSelectionFlags, .placeholder = "NAME|NUMBER|A:B[,...]", .flag = "column"}),
      Field("first_row", first_row, "", {.flag = ""}),
      Field("end_row", end_row, "", {.flag = ""}),
      Field("skip_lines", skip_lines, "The number of lines to ignore at the top of a text file",
            {.stages = kSelectionFlags}),
      Field("time_column", time_column,
            "The column with each row's time (default: the first with dates)",
            {.stages = kSelectionFlags, .placeholder = "NAME|NUMBER|none"}),
      Field("encoding", encoding,
            "The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)",
            {.stages = kFormatFlags, .placeholder = "NAME"}),
      Field("header", header, kYesOrNo,
            "Whether a first row of numbers or categories names the columns (default: detected)",
            {.stages = kFormatFlags}),
      Field("separator", separator, kSeparators,
            "The separator between the cells of a text file (default: detected)",
            {.stages = kFormatFlags}),
      Field("decimal", decimal, kDecimalMarks, "The decimal mark (default: detected)",
            {.stages = kFormatFlags}),
      Field("blank", blank, kBlankRows,
            "Whether to skip a blank row, or take it for a missing value",
            {.stages = kFormatFlags}),
      Field("missing_markers", missing_markers,
            "Numbers or words that stand for a missing value, such as -999; none says that an "
            "outlier is a value",
            {.stages = kFormatFlags, .placeholder = "VALUE[,...]|none", .flag = "missing-marker"}),
      Field("sampling_rate", sampling_rate,
            "The number of rows in a second, for a file without a time column",
            {.min = 1e-300, .stages = kTimeFlags}),
      Field("resample", resample, "Put the rows on an even grid in time, such as 15min, 1h or 0.5",
            {.stages = kTimeFlags, .placeholder = "STEP"}),
      Field("sort_by_time", sort_by_time, "Put the rows in the order of their times",
            {.stages = kTimeFlags}),
      Field("date_order", date_order, kDateOrders,
            "How to read 01/02/2024 (default: so that the steps are even)", {.stages = kTimeFlags}),
      Field("all_columns", all_columns, "Read all columns but those that label the rows",
            {.stages = kAllColumnsFlag}),
      Field("dropped", dropped, "Read all columns but these",
            {.stages = kDropFlag, .placeholder = "NAME|NUMBER[,...]", .flag = "drop-column"}),
      Field("categories", reads_categories,
            "Code True and False, and text that repeats, as numbers for bccd-score",
            {.stages = kCategoriesFlag, .flag = "code-text"}),
      Field("categorical", is_categorical,
            "Read categories, as text or codes, for rqa --categorical",
            {.stages = kCategoriesFlag}),
      Field("prefix", prefix, "", {.flag = ""}),
      Field("inherits_time_column", inherits_time_column, "", {.flag = ""}),
      Field("leaves_out_text", leaves_out_text, "", {.flag = ""}),
      Field("format_1", is_format_1, "", {.flag = ""})};
}

Record TableOptions::describe() const {
  Record described = to_record(*this);
  const Record defaults = to_record(TableOptions());
  for (const auto& [key, value] : defaults.items()) {
    if (described[key] == value) described.erase(key);
  }
  return described;
}

void TableOptions::parse_rows(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) {
    if (colon > 0) first_row = parse_integer(text.substr(0, colon)).value_or(-1);
    if (colon + 1 < text.size()) end_row = parse_integer(text.substr(colon + 1)).value_or(-1);
    if (first_row >= 0 && (!end_row || *end_row > first_row)) return;
  }
  throw InputError("give A:B with 0 <= A < B, such as 0:1000 for the first thousand rows");
}

TableOptions TableOptions::with_selection_of(const TableOptions& second) const {
  TableOptions both = *this;
  std::tie(both.columns, both.first_row, both.end_row, both.dropped, both.prefix) =
      std::tie(second.columns, second.first_row, second.end_row, second.dropped, second.prefix);
  if (second.skip_lines) both.skip_lines = second.skip_lines;
  both.inherits_time_column = second.time_column.empty();
  if (!both.inherits_time_column) both.time_column = second.time_column;
  return both;
}

TableOptions TableOptions::with_selection_of(const TableOptions& second, Index channels) const {
  TableOptions both = with_selection_of(second);
  both.all_columns = both.leaves_out_text = channels > 1 && both.columns.empty();
  return both;
}

}  // namespace quadrat
