#include "core/series/columns.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {

std::string describe(const std::vector<ColumnInfo>& columns, const std::vector<Index>& numbers) {
  std::vector<std::string> items;
  for (const Index number : numbers) {
    const std::vector<std::string>& names = columns[number].names;
    items.push_back(names.empty() ? fmt::to_string(number)
                                  : fmt::format("{} {}", number, excerpt(names[0])));
  }
  return short_list(items);
}

std::vector<Index> columns_named(const std::vector<ColumnInfo>& columns, const std::string& name) {
  const std::vector<Index> exact = columns_where(columns, [&](const ColumnInfo& column) {
    return std::ranges::count(column.names, name) > 0;
  });
  return !exact.empty() ? exact : columns_where(columns, [&](const ColumnInfo& column) {
    return std::ranges::count(column.names, lower_case(name), lower_case) > 0;
  });
}

Index find_column(const std::vector<ColumnInfo>& columns, const std::string& wanted) {
  const bool is_name = wanted.starts_with("name:");
  const bool is_number = wanted.starts_with("number:");
  const std::string word = is_name || is_number ? wanted.substr(wanted.find(':') + 1) : wanted;
  const std::vector<Index> matches =
      is_number ? std::vector<Index>() : columns_named(columns, word);
  const Index number = is_name ? -1 : parse_integer(word).value_or(-1);
  if (number >= 0 && number < std::ssize(columns)) {
    if (matches.empty() || std::ranges::count(matches, number) > 0) return number;
    throw InputError(
        "{0} is the name of column {1} and the number of another; give --column name:{0} or "
        "--column number:{0}",
        word, matches[0]);
  }
  if (matches.size() == 1) return matches[0];
  if (!matches.empty()) {
    throw InputError("several columns are named {} ({}); give its number", excerpt(wanted),
                     describe(columns, matches));
  }
  throw InputError("has no column {}; give one of {}", excerpt(wanted),
                   describe(columns, columns_where(columns, [](const auto&) { return true; })));
}

}  // namespace quadrat
