#include "io/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace quadrat {
namespace {

template <class Predicate>
std::vector<Index> columns_where(const std::vector<ColumnInfo>& columns, const Predicate& holds) {
  std::vector<Index> numbers;
  for (Index number = 0; number < std::ssize(columns); ++number) {
    if (holds(columns[number])) numbers.push_back(number);
  }
  return numbers;
}

std::string describe(const std::vector<ColumnInfo>& columns, const std::vector<Index>& numbers) {
  std::vector<std::string> items;
  for (const Index number : numbers) {
    const std::vector<std::string>& names = columns[number].names;
    items.push_back(names.empty() ? fmt::to_string(number)
                                  : fmt::format("{} {}", number, excerpt(names[0])));
  }
  return short_list(items);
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

void require_few_columns(Index count) {
  constexpr Index kMostColumns = 1'000'000;
  if (count <= kMostColumns) return;
  throw InputError("has {} columns, and a table may have {}; save it with a row for each sample",
                   count, kMostColumns);
}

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
