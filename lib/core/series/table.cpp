#include "core/series/table.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <ranges>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/base/threads.hpp"

namespace quadrat {

Table TableView::load() const {
  // The analyses that hold a series in memory number its rows with 32 bits on a device.
  constexpr Index kMaxRows = std::numeric_limits<std::int32_t>::max();
  if (rows > kMaxRows) {
    throw InputError(
        "{}: has {} rows, and this analysis takes at most {}; choose fewer with --rows", name, rows,
        kMaxRows);
  }
  return {read({0, rows}), columns, first_row, time};
}

std::vector<double> TableView::read(Range stretch) const {
  std::vector<double> values = large_vector<double>(stretch.size() * columns);
  read_into(stretch.begin, values);
  return values;
}

void TableView::for_each_piece(const ValueSink& sink) const {
  const Index step = rows_per_piece(columns);
  std::vector<double> piece;
  for (Index row = 0; row < rows; row += step) {
    check_cancellation();
    piece.resize(std::min(step, rows - row) * columns);
    read_into(row, piece);
    sink(piece);
  }
}

Index TableView::count_missing() const {
  if (missing) return *missing;
  Index count = 0;
  for_each_piece(
      [&](std::span<const double> values) { count += std::ranges::count_if(values, is_missing); });
  return count;
}

TableView view(std::span<const double> values, Index columns, std::string name) {
  if (columns < 1 || std::ssize(values) % columns != 0)
    throw InputError("{}: its {} values do not divide into rows of {} columns", name, values.size(),
                     columns);
  TableView table{std::move(name), std::ssize(values) / columns, columns};
  table.read_into = [values, columns](Index first, std::span<double> part) {
    std::ranges::transform(
        values.subspan(first * columns, part.size()), part.begin(),
        [](double value) { return std::isfinite(value) ? value : kMissingValue; });
  };
  for (Index i = 0; i < columns; ++i) table.names.push_back(std::to_string(i));
  return table;
}

TableView table_in_memory(Table table, const std::string& name) {
  const auto owned = std::make_shared<std::vector<double>>(std::move(table.values));
  TableView result = view(*owned, table.columns, name);
  result.first_row = table.first_row;
  result.time = std::move(table.time);
  result.read_into = [owned, columns = table.columns](Index first, std::span<double> values) {
    std::copy_n(owned->begin() + first * columns, values.size(), values.begin());
  };
  return result;
}

TableView only_column(TableView table) {
  if (table.columns == 1) return table;
  throw InputError("{}: has {} columns, and this analysis takes one; choose it with --{}column",
                   table.name, table.columns, table.flag_prefix);
}

TableView rows_of(const TableView& table, Range rows) {
  TableView part = table;
  part.rows = rows.size();
  part.first_row += rows.begin;
  part.time = table.time.slice(rows);
  if (table.missing != 0) part.missing.reset();
  part.read_into = [read = table.read_into, rows](Index first, std::span<double> values) {
    read(rows.begin + first, values);
  };
  return part;
}

TableView columns_of(const TableView& table, std::vector<Index> chosen) {
  if (std::ranges::equal(chosen, std::views::iota(Index{0}, table.columns))) return table;
  TableView part = table;
  part.columns = std::ssize(chosen);
  if (table.missing != 0) part.missing.reset();
  part.names.clear();
  for (const Index column : chosen) part.names.push_back(table.names[column]);
  part.read_into = [read = table.read_into, width = table.columns, chosen = std::move(chosen)](
                       Index first, std::span<double> values) {
    const Index rows = std::ssize(values) / std::ssize(chosen);
    std::vector<double> piece;
    auto next = values.begin();
    for (Index row = 0; row < rows; row += rows_per_piece(width)) {
      piece.resize(std::min(rows_per_piece(width), rows - row) * width);
      read(first + row, piece);
      for (Index place = 0; place < std::ssize(piece); place += width) {
        for (const Index column : chosen) *next++ = piece[place + column];
      }
    }
  };
  return part;
}

TableView columns_like(const TableView& first, const TableView& second) {
  if (first.columns == 1) return only_column(second);
  std::vector<Index> chosen;
  for (const std::string& name : first.names) {
    if (std::ranges::count(second.names, name) == 1 && std::ranges::count(first.names, name) == 1)
      chosen.push_back(std::ranges::find(second.names, name) - second.names.begin());
  }
  if (std::ssize(chosen) == first.columns) return columns_of(second, std::move(chosen));
  if (second.columns == first.columns) return second;
  throw InputError("{}: has {} columns, and {} has {} ({}); choose as many with --{}column",
                   second.name, second.columns, first.name, first.columns, short_list(first.names),
                   second.flag_prefix);
}

std::string with_flag_prefix(std::string message, std::string_view prefix) {
  for (const std::string_view flag : {"--column", "--rows", "--skip-lines", "--time-column"}) {
    for (auto at = message.find(flag); at != kNotFound; at = message.find(flag, at + 2))
      message.insert(at + 2, prefix);
  }
  return message;
}

void require_modest_growth(double rows, Index before, std::string_view advice) {
  if (rows <= std::max(1e7, 100 * static_cast<double>(before))) return;
  throw InputError("its {} rows would become {:.3g}, which is over 100 times as many; {}", before,
                   rows, advice);
}

Table with_absent_rows(Table table, Index rows_when_backwards) {
  if (table.time.jumps.empty()) return table;
  auto rows = static_cast<double>(table.rows());
  for (const Timeline::Jump jump : table.time.jumps)
    rows += static_cast<double>(rows_of_jump(jump, rows_when_backwards));
  require_modest_growth(rows, table.rows(), "check its times, or choose a stretch with --rows");
  std::vector<double> values;
  values.reserve(static_cast<Index>(rows) * table.columns);
  auto next = table.values.begin();
  for (const Timeline::Jump jump : table.time.jumps) {
    const auto end = table.values.begin() + jump.row * table.columns;
    values.insert(values.end(), std::exchange(next, end), end);
    values.insert(values.end(), rows_of_jump(jump, rows_when_backwards) * table.columns,
                  kMissingValue);
  }
  values.insert(values.end(), next, table.values.end());
  return {std::move(values), table.columns, table.first_row};
}

}  // namespace quadrat
