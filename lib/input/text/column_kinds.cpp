#include "input/text/column_kinds.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "input/text/dates.hpp"

namespace quadrat {
namespace {

std::size_t commonest_width(std::span<const Row> rows) {
  std::map<std::size_t, Index> counts;
  for (const Row& row : rows) ++counts[row.cells.size()];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

}  // namespace

bool begins_as_number(std::string_view text) {
  return text.find_first_of("0123456789") <= (text.find_first_of("+-.") == 0 ? 1U : 0U);
}

std::vector<ColumnInfo> classify_columns(std::span<const Row> body) {
  std::vector<ColumnInfo> columns(commonest_width(body), {.names = {}, .numeric = false});
  std::map<std::size_t, std::vector<std::string_view>> texts;
  for (const Row& row : body) {
    if (row.cells.size() != columns.size()) continue;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (row.cells[i].kind == Cell::Kind::number) columns[i].numeric = true;
      if (row.cells[i].kind != Cell::Kind::text) continue;
      texts[i].push_back(row.texts[i]);
      if (&row < body.data() + 3 && TimeCells::is_time(row.texts[i]))
        columns[i].time = row.texts[i];
      if (!begins_as_number(row.texts[i]) && columns[i].time.empty()) columns[i].has_words = true;
    }
  }
  for (const auto& [i, cells] : texts) {
    columns[i].has_categories = !columns[i].numeric && columns[i].time.empty() &&
                                2 * std::set(cells.begin(), cells.end()).size() <= cells.size();
  }
  if (columns.size() == 1) columns[0].numeric = true;
  return columns;
}

std::vector<ColumnInfo> classify_categories(std::span<const Row> rows) {
  const std::span body = rows.subspan(std::min(rows.size() / 2, std::size_t{8}));
  std::vector<ColumnInfo> columns = classify_columns(body);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].has_words =
        columns[i].time.empty() && std::ranges::any_of(body, [&](const Row& row) {
          return row.cells.size() == columns.size() && row.cells[i].kind == Cell::Kind::text;
        });
    columns[i].numeric = columns[i].numeric && !columns[i].has_words;
  }
  return columns;
}

}  // namespace quadrat
