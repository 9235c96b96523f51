#include "input/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "files/messages.hpp"
#include "input/text/dates.hpp"

namespace quadrat {
namespace {

/// R and pandas write them as a first column without a name.
bool has_row_numbers(const std::vector<ColumnInfo>& columns) {
  const auto has_name = [](const ColumnInfo& column) { return !column.names.empty(); };
  return columns.size() > 1 && !has_name(columns[0]) &&
         std::all_of(columns.begin() + 1, columns.end(), has_name);
}

/// Reads A:B, where either end may be left out.
std::optional<Range> range_in(std::string_view text, Index size) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() != 2) return std::nullopt;
  const Range range{ends[0].empty() ? 0 : parse_integer(ends[0]).value_or(-1),
                    ends[1].empty() ? size : parse_integer(ends[1]).value_or(-1)};
  return range.begin >= 0 && !range.empty() && range.end <= size ? std::optional(range)
                                                                 : std::nullopt;
}

Range time_columns(const std::vector<ColumnInfo>& columns, const TableOptions& options) {
  if (options.sampling_rate && !options.time_column.empty() && !options.has_no_time())
    throw InputError("give either --time-column or --sampling-rate");
  if (options.has_no_time() || options.sampling_rate) return {};
  const auto has_times = [](const ColumnInfo& column) { return !column.time.empty(); };
  Index first = std::ranges::find_if(columns, has_times) - columns.begin();
  const std::string& wanted = options.time_column;
  const bool is_there =
      columns.size() > 1 && (parse_integer(wanted) || !columns_named(columns, wanted).empty());
  if (!wanted.empty() && (is_there || !options.inherits_time_column))
    first = with_error_context("--time-column", [&] { return find_column(columns, wanted); });
  if (first == std::ssize(columns)) return {};
  const bool has_clock = first + 1 < std::ssize(columns) &&
                         columns[first].time.find(':') == kNotFound && has_times(columns[first]) &&
                         TimeCells::is_time_of_day(columns[first + 1].time);
  return {first, first + (has_clock ? 2 : 1)};
}

std::vector<Index> all_columns_of_values(const std::vector<ColumnInfo>& columns,
                                         const TableOptions& options, std::vector<Index> kept) {
  for (const std::string& unwanted : options.dropped)
    std::erase(kept, find_column(columns, unwanted));

  std::vector<Index> values;
  std::vector<Index> labels;
  std::vector<Index> texts;
  for (const Index number : kept) {
    const bool has_values = columns[number].numeric || is_coded(columns[number], options);
    if (has_values && (number > 0 || !has_row_numbers(columns))) {
      values.push_back(number);
    } else {
      (number > 0 && columns[number].has_words && !options.leaves_out_text ? texts : labels)
          .push_back(number);
    }
  }
  if (!texts.empty()) {
    throw InputError("has columns of text{} ({}); give --drop-column {}",
                     options.reads_categories ? " that are no categories" : "",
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

bool is_coded(const ColumnInfo& column, const TableOptions& options) {
  return options.is_categorical ? column.has_words && !column.numeric
                                : column.has_categories && options.reads_categories;
}

void require_few_categories(Index count, const std::vector<ColumnInfo>& columns, Index column) {
  if (count <= kMaxCategories) return;
  throw InputError(
      "the column {} is nominal, and has more than {} categories; give --drop-column {}, or merge "
      "some of them",
      describe(columns, {column}), kMaxCategories, column);
}

void note_categories(const std::vector<std::string>& categories,
                     const std::vector<ColumnInfo>& columns, Index column) {
  std::vector<std::string> items;
  items.reserve(categories.size());
  for (const std::string& category : categories)
    items.push_back(fmt::format("{} as {}", excerpt(category), items.size()));
  note(fmt::format("the column {} holds categories, which are coded as they first occur: {}",
                   describe(columns, {column}), fmt::join(items, ", ")));
}

void require_few_columns(Index count) {
  constexpr Index kMaxColumns = 1'000'000;
  if (count <= kMaxColumns) return;
  throw InputError("has {} columns, and a table may have {}; save it with a row for each sample",
                   count, kMaxColumns);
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

ChosenColumns select_columns(const std::vector<ColumnInfo>& columns, const TableOptions& options) {
  ChosenColumns chosen{.time = time_columns(columns, options)};
  std::vector<Index>& values = chosen.values;
  if (!options.columns.empty() && !options.dropped.empty())
    throw InputError("give either --column or --drop-column");
  for (const std::string& wanted : options.columns) {
    const std::optional<Range> range = range_in(wanted, std::ssize(columns));
    if (range && columns_named(columns, wanted).empty()) {
      for (Index number = range->begin; number < range->end; ++number) values.push_back(number);
    } else {
      const bool is_position =
          options.is_format_1 &&
          parse_integer(wanted).value_or(std::ssize(columns)) < std::ssize(columns);
      values.push_back(find_column(columns, is_position ? "number:" + wanted : wanted));
    }
  }
  if (!values.empty()) return chosen;

  values = columns_where(columns, [](const auto&) { return true; });
  values.erase(values.begin() + chosen.time.begin, values.begin() + chosen.time.end);
  if (!options.wants_only_column())
    return {all_columns_of_values(columns, options, values), chosen.time};
  std::erase_if(values, [&](Index number) {
    return !columns[number].numeric && !is_coded(columns[number], options);
  });
  if (values.size() == 2 && values[0] == 0 && has_row_numbers(columns))
    values.erase(values.begin());
  if (values.empty())
    throw InputError(
        "has no column of numbers; give real numbers, a text file's --separator, or --categorical "
        "for the RQA of categories");
  if (values.size() == 1) return chosen;
  constexpr std::size_t kLikelyInRows = 20;
  throw InputError(
      "has several {}columns ({}); choose with --column{}",
      options.is_categorical ? "" : "numeric ", describe(columns, values),
      values.size() < kLikelyInRows ? "" : ", or take one row with --rows 0:1 --column 0:");
}

bool selects_row(const TableOptions& options) {
  return options.end_row == options.first_row + 1 && options.columns.size() == 1 &&
         range_in(options.columns[0], std::numeric_limits<Index>::max());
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
