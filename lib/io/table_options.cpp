#include "io/table_options.hpp"

#include <algorithm>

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

Record describe(const TableOptions& options) {
  Record described = Record::object();
  if (!options.columns.empty()) described["columns"] = options.columns;
  if (options.first_row > 0) described["first_row"] = options.first_row;
  if (options.end_row) described["end_row"] = *options.end_row;
  if (options.separator) described["separator"] = name_of(kSeparators, *options.separator);
  if (options.decimal) described["decimal"] = name_of(kDecimalMarks, *options.decimal);
  if (options.blank) described["blank"] = name_of(kBlankRows, *options.blank);
  if (options.skip_lines > 0) described["skip_lines"] = options.skip_lines;
  if (!options.missing_markers.empty()) described["missing_markers"] = options.missing_markers;
  if (options.all_columns) described["all_columns"] = true;
  if (!options.dropped.empty()) described["dropped"] = options.dropped;
  return described;
}

TableOptions to_table_options(const Record& described) {
  using Texts = std::vector<std::string>;
  const Index first_row = std::max<Index>(described.value("first_row", Index{0}), 0);
  const Index end_row = described.value("end_row", Index{0});
  return {.columns = described.value("columns", Texts()),
          .first_row = first_row,
          .end_row = end_row > first_row ? std::optional(end_row) : std::nullopt,
          .separator = value_of(kSeparators, described.value("separator", "")),
          .decimal = value_of(kDecimalMarks, described.value("decimal", "")),
          .blank = value_of(kBlankRows, described.value("blank", "")),
          .skip_lines = described.value("skip_lines", Index{0}),
          .missing_markers = described.value("missing_markers", Texts()),
          .all_columns = described.value("all_columns", false),
          .dropped = described.value("dropped", Texts())};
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
  options.custom(
      "--" + prefix + "column", "NAME|NUMBER[,...]",
      [&table](const std::string& text) { parse_list(text, table.columns); },
      fmt::format("Columns to read, counted from 0 (default: {})",
                  table.all_columns ? "all" : "the only numeric one"));
  options.custom(
      "--" + prefix + "rows", "A:B", [&table](const std::string& text) { parse_rows(text, table); },
      "Rows of values to read, from A up to but not including B, counted from 0");
}

void declare(Options& options, TableOptions& table) {
  declare_selection(options, table, "");
  options.choice("--separator", table.separator, kSeparators,
                 "What stands between cells (default: detected)");
  options.choice("--decimal", table.decimal, kDecimalMarks, "The decimal mark (default: detected)");
  options.choice("--blank", table.blank, kBlankRows, "What a row without any value means");
  options.integer("--skip-lines", table.skip_lines, {},
                  "Lines to ignore at the top of a text file");
  options.custom(
      "--missing-marker", "VALUE[,...]",
      [&table](const std::string& text) { parse_list(text, table.missing_markers); },
      "Numbers or words that stand for a missing value, such as -999");
}

}  // namespace quadrat
