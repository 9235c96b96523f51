#include "io/table.hpp"

#include <fmt/ranges.h>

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

void parse_columns(std::string_view text, std::vector<std::string>& columns) {
  for (const std::string_view part : split(text, ',')) {
    if (columns.emplace_back(trim(part)).empty())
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

template <class Predicate>
std::vector<Index> columns_where(const std::vector<ColumnInfo>& columns, const Predicate& holds) {
  std::vector<Index> numbers;
  for (Index number = 0; number < std::ssize(columns); ++number) {
    if (holds(columns[number])) numbers.push_back(number);
  }
  return numbers;
}

std::string describe(const std::vector<ColumnInfo>& columns, const std::vector<Index>& numbers) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> items;
  for (const Index number : numbers) {
    if (items.size() == kMostListed) {
      items.push_back(fmt::format("... {}", numbers.back()));
      break;
    }
    const std::vector<std::string>& names = columns[number].names;
    items.push_back(names.empty() ? fmt::to_string(number)
                                  : fmt::format("{} {}", number, excerpt(names[0])));
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

std::vector<Index> all_columns_of_values(const std::vector<ColumnInfo>& columns,
                                         const TableOptions& options) {
  std::vector<Index> kept = columns_where(columns, [](const auto&) { return true; });
  for (const std::string& unwanted : options.dropped)
    std::erase(kept, find_column(columns, unwanted));

  // As R and pandas write the row numbers.
  const auto has_name = [](const ColumnInfo& column) { return !column.names.empty(); };
  const bool first_is_index = columns.size() > 1 && !has_name(columns[0]) &&
                              std::all_of(columns.begin() + 1, columns.end(), has_name);
  std::vector<Index> values;
  std::vector<Index> labels;
  std::vector<Index> texts;
  for (const Index number : kept) {
    if (columns[number].numeric && (number > 0 || !first_is_index)) {
      values.push_back(number);
    } else {
      (number > 0 && columns[number].has_words ? texts : labels).push_back(number);
    }
  }
  if (!texts.empty()) {
    throw InputError("has columns of text ({}); code them as numbers, or give --drop-column {}",
                     describe(columns, texts), fmt::join(texts, ","));
  }
  if (values.empty())
    throw InputError("has no column of numbers; check the file, or give --separator");
  if (!labels.empty()) {
    note(fmt::format("left out the columns that are empty or label the rows ({})",
                     describe(columns, labels)));
  }
  return values;
}

}  // namespace

Index find_column(const std::vector<ColumnInfo>& columns, const std::string& wanted) {
  // A number is always a position, so that every column has one name that cannot be ambiguous.
  const std::optional<Index> number = parse_integer(wanted);
  if (number && *number >= 0 && *number < std::ssize(columns)) return *number;

  std::vector<Index> matches = columns_where(columns, [&](const ColumnInfo& column) {
    return std::ranges::count(column.names, wanted) > 0;
  });
  if (matches.empty()) {
    matches = columns_where(columns, [&](const ColumnInfo& column) {
      return std::ranges::count(column.names, lower_case(wanted), lower_case) > 0;
    });
  }
  if (matches.size() == 1) return matches[0];
  if (!matches.empty()) {
    throw InputError("several columns are named {} ({}); give its number", excerpt(wanted),
                     describe(columns, matches));
  }
  throw InputError("has no column {}; give one of {}", excerpt(wanted),
                   describe(columns, columns_where(columns, [](const auto&) { return true; })));
}

std::vector<std::string> names_of(const std::vector<ColumnInfo>& columns,
                                  const std::vector<Index>& chosen) {
  std::vector<std::string> names;
  for (const Index number : chosen) {
    const std::vector<std::string>& own = columns[number].names;
    names.push_back(own.empty() ? fmt::to_string(number) : own[0]);
  }
  return names;
}

Record describe(const TableOptions& options) {
  Record described = Record::object();
  if (!options.columns.empty()) described["columns"] = options.columns;
  if (options.first_row > 0) described["first_row"] = options.first_row;
  if (options.end_row) described["end_row"] = *options.end_row;
  if (options.separator) described["separator"] = name_of(kSeparators, *options.separator);
  if (options.decimal) described["decimal"] = name_of(kDecimalMarks, *options.decimal);
  if (options.blank) described["blank"] = name_of(kBlankRows, *options.blank);
  if (options.skip_lines > 0) described["skip_lines"] = options.skip_lines;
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
          .all_columns = described.value("all_columns", false),
          .dropped = described.value("dropped", Texts())};
}

void declare_dropping(Options& options, TableOptions& table) {
  options.custom(
      "--drop-column", "NAME|NUMBER[,...]",
      [&table](const std::string& text) { parse_columns(text, table.dropped); },
      "Read all columns but these");
}

void declare_selection(Options& options, TableOptions& table, const std::string& prefix) {
  options.custom(
      "--" + prefix + "column", "NAME|NUMBER[,...]",
      [&table](const std::string& text) { parse_columns(text, table.columns); },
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
}

std::vector<Index> select_columns(const std::vector<ColumnInfo>& columns,
                                  const TableOptions& options) {
  if (!options.columns.empty()) {
    if (!options.dropped.empty()) throw InputError("give either --column or --drop-column");
    std::vector<Index> numbers(options.columns.size());
    std::ranges::transform(options.columns, numbers.begin(),
                           [&](const std::string& wanted) { return find_column(columns, wanted); });
    return numbers;
  }
  if (!options.wants_only_column()) return all_columns_of_values(columns, options);
  if (columns.size() == 1) return {0};
  std::vector<Index> numeric =
      columns_where(columns, [](const auto& column) { return column.numeric; });
  if (numeric.empty())
    throw InputError("has no column of numbers; check the file, or give --separator");
  if (numeric.size() > 1) {
    throw InputError("has several numeric columns ({}); choose with --column",
                     describe(columns, numeric));
  }
  return numeric;
}

Range select_rows(Index rows, const TableOptions& options) {
  if (rows == 0) throw InputError("holds no numbers; check the file");
  const Range wanted{options.first_row, options.end_row.value_or(rows)};
  if (wanted.begin >= rows || wanted.end > rows) {
    throw InputError("has {0} rows of values; give --rows within 0:{0}", rows);
  }
  return wanted;
}

}  // namespace quadrat
