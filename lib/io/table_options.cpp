#include "io/table_options.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/options.hpp"
#include "base/text.hpp"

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

/// Calls `visit` with the stored name of each option, and with the words for its values if it has
/// any.
void for_each_option(auto& options, const auto& visit) {
  visit("columns", options.columns);
  visit("first_row", options.first_row);
  visit("end_row", options.end_row);
  visit("separator", options.separator, kSeparators);
  visit("decimal", options.decimal, kDecimalMarks);
  visit("blank", options.blank, kBlankRows);
  visit("skip_lines", options.skip_lines);
  visit("missing_markers", options.missing_markers);
  visit("all_columns", options.all_columns);
  visit("dropped", options.dropped);
  visit("encoding", options.encoding);
  visit("header", options.header, kYesOrNo);
  visit("time_column", options.time_column);
  visit("sampling_rate", options.sampling_rate);
  visit("resample", options.resample);
  visit("sort_by_time", options.sort_by_time);
  visit("date_order", options.date_order, kDateOrders);
  visit("prefix", options.prefix);
  visit("inherits_time_column", options.inherits_time_column);
  visit("format_1", options.is_format_1);
}

void parse_list(std::string_view text, std::vector<std::string>& items) {
  for (const std::string_view part : split(text, ',')) {
    if (items.emplace_back(trim(part)).empty())
      throw InputError("give names or numbers between commas");
  }
}

void parse_rows(std::string_view text, TableOptions& table) {
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) {
    if (colon > 0) table.first_row = parse_integer(text.substr(0, colon)).value_or(-1);
    if (colon + 1 < text.size()) table.end_row = parse_integer(text.substr(colon + 1)).value_or(-1);
    if (table.first_row >= 0 && (!table.end_row || *table.end_row > table.first_row)) return;
  }
  throw InputError("give A:B with 0 <= A < B, such as 0:1000 for the first thousand rows");
}

}  // namespace

TableOptions TableOptions::with_selection_of(const TableOptions& second) const {
  TableOptions both = *this;
  std::tie(both.columns, both.first_row, both.end_row, both.dropped, both.prefix) =
      std::tie(second.columns, second.first_row, second.end_row, second.dropped, second.prefix);
  if (second.skip_lines) both.skip_lines = second.skip_lines;
  both.inherits_time_column = second.time_column.empty();
  if (!both.inherits_time_column) both.time_column = second.time_column;
  return both;
}

std::string TableOptions::with_own_flags(std::string message) const {
  for (const std::string_view flag : {"--column", "--rows", "--skip-lines", "--time-column"}) {
    for (auto at = message.find(flag); at != kNowhere; at = message.find(flag, at + 2))
      message.insert(at + 2, prefix);
  }
  return message;
}

Record describe(const TableOptions& options) {
  Record described = Record::object();
  for_each_option(options,
                  [&]<class Value>(const char* key, const Value& value, const auto&... names) {
                    if (value == Value()) return;
                    if constexpr (sizeof...(names) > 0) {
                      described[key] = name_of(names..., *value);
                    } else if constexpr (requires { *value; }) {
                      described[key] = *value;
                    } else {
                      described[key] = value;
                    }
                  });
  return described;
}

TableOptions to_table_options(const Record& described) {
  TableOptions options;
  for_each_option(options, [&](const char* key, auto& value, const auto&... names) {
    if (!described.contains(key)) return;
    if constexpr (sizeof...(names) > 0) {
      value = value_of(names..., described[key].get<std::string>());
    } else if constexpr (requires { *value; }) {
      described[key].get_to(value.emplace());
    } else {
      described[key].get_to(value);
    }
  });
  if (options.first_row < 0 || (options.end_row && options.end_row <= options.first_row))
    throw InputError("its rows are out of range");
  return options;
}

std::string help_for_input(std::string_view content) {
  return fmt::format(
      "{}: text or .npy, also under gzip; FILE.h5:/DATASET; a series file; or - for standard input",
      content);
}

void declare_dropping(Options& options, TableOptions& table) {
  options.custom(
      "--drop-column", "NAME|NUMBER[,...]",
      [&table](const std::string& text) { parse_list(text, table.dropped); },
      "Read all columns but these");
}

void declare_selection(Options& options, TableOptions& table, const std::string& prefix) {
  table.prefix = prefix;
  options.custom(
      "--" + prefix + "column", "NAME|NUMBER|A:B[,...]",
      [&table](const std::string& text) { parse_list(text, table.columns); },
      fmt::format("Columns to read, counted from 0 (default: {})",
                  table.all_columns ? "all" : "the only numeric one"));
  options.custom(
      "--" + prefix + "rows", "A:B", [&table](const std::string& text) { parse_rows(text, table); },
      "Rows of values to read, from A up to but not including B, counted from 0");
  options.integer("--" + prefix + "skip-lines", table.skip_lines, {},
                  "Lines to ignore at the top of a text file");
  options.text("--" + prefix + "time-column", "NAME|NUMBER|none", table.time_column,
               "The column with each row's time (default: the first with dates)");
}

void declare_time(Options& options, TableOptions& table) {
  options.real("--sampling-rate", table.sampling_rate, 1e-300,
               "Rows in a second, in place of a time column");
  options.text("--resample", "STEP", table.resample,
               "Put the rows on an even grid in time, such as 15min, 1h or 0.5");
  options.toggle("--sort-by-time", table.sort_by_time, "Put the rows in the order of their times");
  options.choice("--date-order", table.date_order, kDateOrders,
                 "How to read 01/02/2024 (default: so that the steps are even)");
}

void declare(Options& options, TableOptions& table) {
  declare_selection(options, table, "");
  options.text("--encoding", "NAME", table.encoding,
               "The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)");
  options.choice("--header", table.header, kYesOrNo,
                 "Whether a first row of numbers names the columns (default: detected)");
  options.choice("--separator", table.separator, kSeparators,
                 "What stands between cells (default: detected)");
  options.choice("--decimal", table.decimal, kDecimalMarks, "The decimal mark (default: detected)");
  options.choice("--blank", table.blank, kBlankRows, "What a row without any value means");
  options.custom(
      "--missing-marker", "VALUE[,...]|none",
      [&table](const std::string& text) { parse_list(text, table.missing_markers); },
      "Numbers or words that stand for a missing value, such as -999; none says that an "
      "outlier is a value");
}

}  // namespace quadrat
