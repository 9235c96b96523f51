#pragma once

#include <string>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// A column of text with more values than this is refused, and one of numbers has no codes.
inline constexpr Index kMaxCategories = 10;

/// Holds what a reader knows about a column before it takes the values.
struct ColumnInfo {
  std::vector<std::string> names;
  bool numeric = true;
  /// Text other than dates and times.
  bool has_words = false;
  /// A cell with a date or a time of day, if it has such.
  std::string time;
  /// It has text that repeats, and so does not just label the rows.
  bool has_categories = false;
};

template <class Predicate>
std::vector<Index> columns_where(const std::vector<ColumnInfo>& columns, const Predicate& holds) {
  std::vector<Index> numbers;
  for (Index number = 0; number < std::ssize(columns); ++number) {
    if (holds(columns[number])) numbers.push_back(number);
  }
  return numbers;
}

/// Ignores the case of letters if no name fits exactly.
std::vector<Index> columns_named(const std::vector<ColumnInfo>& columns, const std::string& name);
/// Returns the column that has this number or this name.
Index find_column(const std::vector<ColumnInfo>& columns, const std::string& wanted);
/// Lists some of the columns for a message.
std::string describe(const std::vector<ColumnInfo>& columns, const std::vector<Index>& numbers);

}  // namespace quadrat
