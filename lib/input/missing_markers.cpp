#include "input/missing_markers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/base/threads.hpp"
#include "files/messages.hpp"

namespace quadrat {
namespace {

struct Counted {
  double value = std::numeric_limits<double>::infinity();
  Index count = 0;
};

/// Keeps the few lowest distinct values in order, and how often each occurs.
struct Lowest {
  void add(double value, Index count = 1) {
    if (!(value <= kept.back().value)) return;
    auto* place = std::ranges::lower_bound(kept, value, {}, &Counted::value);
    if (place->value != value) {
      std::shift_right(place, kept.end(), 1);
      *place = {value, 0};
    }
    place->count += count;
  }

  std::array<Counted, 8> kept;
};

/// The highest values of a column are kept as the lowest of their negatives.
using Extremes = std::array<Lowest, 2>;

std::vector<Extremes> extremes_of(const TableView& table) {
  const Index step = rows_per_piece(table.columns);
  const Index pieces = ceil_div(table.rows, step);
  const int threads =
      table.columns > 4096 ? 1 : static_cast<int>(std::min<Index>(default_threads(), pieces));
  std::vector found(threads, std::vector<Extremes>(table.columns));
  std::vector<std::vector<double>> buffers(threads);
  for_each_item(pieces, threads, [&](int worker, Index number) {
    std::vector<double>& values = buffers[worker];
    values.resize(std::min(step, table.rows - number * step) * table.columns);
    table.read_into(number * step, values);
    for (Index column = 0; column < table.columns; ++column) {
      Extremes own = found[worker][column];
      double low = own[0].kept.back().value;
      double high = -own[1].kept.back().value;
      for (Index i = column; i < std::ssize(values); i += table.columns) {
        if (values[i] > low && values[i] < high) continue;
        own[0].add(values[i]);
        own[1].add(-values[i]);
        low = own[0].kept.back().value;
        high = -own[1].kept.back().value;
      }
      found[worker][column] = own;
    }
  });
  for (const std::vector<Extremes>& other : std::span(found).subspan(1)) {
    for (Index place = 0; place < 2 * table.columns; ++place) {
      for (const Counted& item : other[place / 2][place % 2].kept)
        found[0][place / 2][place % 2].add(item.value, item.count);
    }
  }
  return std::move(found[0]);
}

/// Returns the known distinct values from one end of the column to the other.
std::vector<Counted> from_end(const Extremes& extremes, bool is_high) {
  std::map<double, Index> counts;
  for (const Counted& item : extremes[0].kept) counts[item.value] = item.count;
  for (const Counted& item : extremes[1].kept) counts[-item.value] = item.count;
  std::vector<Counted> values;
  for (const auto& [value, count] : counts) {
    if (count > 0) values.push_back({value, count});
  }
  if (is_high) std::ranges::reverse(values);
  return values;
}

/// A marker is customary if it is all nines, the end of a type's range, or beyond any measurement.
bool is_customary(double value) {
  constexpr std::array kLimits{32767.0, 32768.0, 65535.0, 2147483647.0, 2147483648.0, 4294967295.0};
  const double size = std::abs(value);
  return size >= 1e30 || std::ranges::count(kLimits, size) > 0 ||
         (size > 90 && fmt::format("{:.7g}", size).find_first_not_of("9.") == kNotFound);
}

/// Measures how far the first of some distinct values lies from the others.
struct Isolation {
  explicit Isolation(std::span<const Counted> values)
      : gap(std::abs(values[1].value - values[0].value)),
        // A spike or another marker may stand at the far end.
        range(
            std::abs(values[values.size() - (values.size() < 10 ? 1 : 3)].value - values[1].value)),
        spacing(
            std::abs(values[std::min<std::size_t>(3, values.size() - 1)].value - values[1].value) /
            2) {}

  double gap;
  double range;
  double spacing;
};

bool looks_like_marker(std::span<const Counted> values, Index rows) {
  const auto [value, count] = values[0];
  const Isolation apart(values);
  const bool is_only_negative = value < 0 && values[1].value >= 0 && value == std::floor(value);
  if (is_customary(value) || (is_only_negative && values.size() > 4))
    return apart.gap > 0.1 * apart.range && apart.gap > 10 * apart.spacing;
  // Sparse counts and two-level signals spend much of their time at one value, often 0.
  const Index commonest = std::ranges::max(values.subspan(1), {}, &Counted::count).count;
  const bool is_rare = count * (value == 0 ? 10 : 2) < rows;
  return is_rare && values.size() > 5 && 2 * commonest < rows - count &&
         apart.gap > 3 * apart.range;
}

/// A float32 array has its marker rounded, and the short form names it too.
std::string marker_text(double value) {
  const bool is_single =
      std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
  return is_single ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
}

std::optional<std::string> doubt_about_end(const TableView& table, double first,
                                           std::span<const Counted> values) {
  constexpr Index kMinRows = 10;
  if (values.size() > 3 && table.rows >= kMinRows && table.first_row == 0 &&
      values[0].value == first && values[0].count == 1 &&
      Isolation(values).gap > 3 * Isolation(values).range) {
    return fmt::format(
        "its first value, {}, lies far outside the rest; give --skip-lines N or --rows 1: to leave "
        "out a header of numbers, or --missing-marker none if it is a value",
        first);
  }
  // A spike or two may lie beyond the marker.
  for (int passed = 0; passed < 3 && values.size() > 2; ++passed, values = values.subspan(1)) {
    if (!looks_like_marker(values, table.rows)) continue;
    const std::string marker = marker_text(values[0].value);
    if (values[0].count > 1) {
      return fmt::format(
          "{0} occurs {1} times far outside the other values; give --missing-marker {0} if it "
          "stands for a missing value, or --missing-marker none if it is one like the others",
          marker, values[0].count);
    }
    if (is_customary(values[0].value))
      note(fmt::format(
          "{0}: {1} occurs once, and is taken for a value; --missing-marker {1} leaves it out",
          table.name, marker));
  }
  return std::nullopt;
}

}  // namespace

TableView without_markers(TableView table, const std::vector<std::string>& markers) {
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
  table.read_into = [read = std::move(table.read_into), numbers](Index first,
                                                                 std::span<double> values) {
    read(first, values);
    for (const double number : numbers) {
      // People write NetCDF's 9.969209968386869e36 as 9.97e36.
      const double slack = std::abs(number) >= 1e30 ? 1e-3 * std::abs(number) : 0;
      std::ranges::replace_if(
          values, [&](double x) { return std::abs(x - number) <= slack; }, kMissingValue);
    }
  };
  return table;
}

std::optional<std::string> suspected_marker(const TableView& table) {
  const std::vector<Extremes> extremes = extremes_of(table);
  std::vector<double> first(table.columns);
  table.read_into(0, first);
  for (Index column = 0; column < table.columns; ++column) {
    for (const bool is_high : {false, true}) {
      if (const auto doubt =
              doubt_about_end(table, first[column], from_end(extremes[column], is_high)))
        return fmt::format("column {}: {}", excerpt(table.names[column]), *doubt);
    }
  }
  return std::nullopt;
}

}  // namespace quadrat
