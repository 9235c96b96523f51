#include "io/missing_markers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "io/array.hpp"

namespace quadrat {
namespace {

/// The two lowest distinct values of a column.
struct Lowest {
  void add(double value) {
    if (!(value < second) || value == first) return;
    second = std::max(first, value);
    first = std::min(first, value);
  }

  double first = std::numeric_limits<double>::infinity();
  double second = first;
};

}  // namespace

TableSource without_markers(TableSource table, const std::vector<std::string>& markers) {
  std::vector<double> numbers;
  for (const std::string& marker : markers) {
    const std::optional<double> number = parse_real(marker);
    if (!number) continue;
    numbers.push_back(*number);
    // A float32 array has it rounded.
    if (std::abs(*number) <= std::numeric_limits<float>::max())
      numbers.push_back(static_cast<float>(*number));
  }
  if (numbers.empty()) return table;
  table.read = [read = std::move(table.read), numbers](Index first, std::span<double> values) {
    read(first, values);
    for (const double number : numbers) std::ranges::replace(values, number, kMissingValue);
  };
  return table;
}

void note_likely_marker(const TableSource& table) {
  constexpr std::array kCustomary{-99.0, -99.9, -99.99, -999.0, -999.9, -9999.0, -99999.0};
  // About a million values, so that a long file takes no second pass.
  constexpr Index kMostPieces = 8;
  const Index step = rows_per_piece(table.columns);
  std::vector<Lowest> lowest(table.columns);
  std::vector<double> piece;
  for (Index row = 0; row < std::min(table.rows, kMostPieces * step); row += step) {
    piece.resize(std::min(step, table.rows - row) * table.columns);
    table.read(row, piece);
    for (auto value = piece.begin(); value != piece.end();) {
      for (Lowest& column : lowest) column.add(*value++);
    }
  }
  const auto marked = std::ranges::find_if(lowest, [&](const Lowest& column) {
    return std::ranges::count(kCustomary, column.first) > 0 && column.second > column.first / 2;
  });
  if (marked == lowest.end()) return;
  note(
      fmt::format("{0}: {1} lies far below the other values; if it stands for a missing one, give "
                  "--missing-marker {1}",
                  table.name, marked->first));
}

}  // namespace quadrat
