#include "input/timed_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

double length_of_step(std::string_view text, TimeUnit unit) {
  constexpr std::array<std::pair<std::string_view, double>, 9> kUnits{
      {{"", 1},
       {"ms", 1e-3},
       {"s", 1},
       {"min", 60},
       {"h", 3600},
       {"d", kSecondsPerDay},
       {"w", 7 * kSecondsPerDay},
       {"mo", 30.436875 * kSecondsPerDay},
       {"y", 365.2425 * kSecondsPerDay}}};
  const std::size_t digits = text.find_last_of("0123456789.") + 1;
  const std::string name = lower_case(trim(text.substr(digits)));
  const auto* found = std::ranges::find(kUnits, name, &decltype(kUnits)::value_type::first);
  const double count = digits == 0 ? 1 : parse_real(text.substr(0, digits)).value_or(0);
  if (found == kUnits.end() || !(count > 0) || std::isinf(count))
    throw InputError(
        "--resample {}: give a step such as 0.5, 250ms, 30s, 15min, 1h, 1d, 1w, 1mo or 1y",
        excerpt(text));
  if (unit == TimeUnit::number && !name.empty())
    throw InputError("--resample {}: the times are plain numbers, so give the step as one",
                     excerpt(text));
  return count * found->second;
}

void sort_by_time(Table& table, Times& times) {
  const std::vector<double> keys = times.universal();
  std::vector<Index> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index row) { return keys[row]; });
  const auto reorder = [&](std::vector<double>& values) {
    const Index width = std::ssize(values) / std::ssize(order);
    std::vector<double> sorted;
    sorted.reserve(values.size());
    for (const Index row : order)
      std::copy_n(values.begin() + row * width, width, std::back_inserter(sorted));
    values = std::move(sorted);
  };
  reorder(table.values);
  reorder(times.values);
  reorder(times.offsets);
}

double mean_of_rows(const Table& table, Range rows, Index column) {
  double sum = 0;
  double count = 0;
  for (Index row = rows.begin; row < rows.end; ++row) {
    const double value = table.values[row * table.columns + column];
    if (is_missing(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? sum / count : kMissingValue;
}

/// A step that is much longer than the file's takes means, so that no value is thrown away. Any
/// other interpolates, but not across an outage. The times must be sorted.
void resample(Table& table, Times& times, double step) {
  const std::vector<double> given = times.universal();
  const double start = given.front();
  // Rounding must not move a row that lies on the grid into the step before.
  const double slack =
      std::max(1e-9 * step, 0x1p-51 * std::max(std::abs(start), std::abs(given.back())));
  const double rows = std::floor((given.back() - start + slack) / step) + 1;
  require_modest_growth(rows, table.rows(), "give a longer step to --resample");
  const auto first_row_from = [&](double time) {
    return std::ranges::lower_bound(given, time - slack) - given.begin();
  };
  const bool takes_means =
      step >= 1.9 * step_quantile(given, 0.5) || 1.9 * rows <= static_cast<double>(table.rows());
  const double outage = 3 * step_quantile(given, 0.95);

  Table even{.columns = table.columns};
  Times grid{.unit = times.unit};
  for (Index number = 0; number < static_cast<Index>(rows); ++number) {
    const double time = start + static_cast<double>(number) * step;
    const Index next = std::min(first_row_from(time), table.rows() - 1);
    const auto value = [&](Index column) {
      if (takes_means) return mean_of_rows(table, {next, first_row_from(time + step)}, column);
      const double after = table.values[next * table.columns + column];
      if (given[next] <= time + slack) return after;
      const double span = given[next] - given[next - 1];
      if (span > outage) return kMissingValue;
      return std::lerp(table.values[(next - 1) * table.columns + column], after,
                       (time - given[next - 1]) / span);
    };
    for (Index column = 0; column < table.columns; ++column) even.values.push_back(value(column));
    if (!times.offsets.empty()) grid.offsets.push_back(times.offsets[next]);
    grid.values.push_back(time + (times.offsets.empty() ? 0 : times.offsets[next]));
  }
  table = std::move(even);
  times = std::move(grid);
}

Times times_of_rows(const Timeline& time, Index rows) {
  Times times{.unit = time.unit == TimeUnit::date ? TimeUnit::date_and_time : time.unit};
  for (Index row = 0; row < rows && !time.empty(); ++row)
    times.values.push_back(time.at(static_cast<double>(row)));
  return times;
}

}  // namespace

TableView with_time(TableView table, Times times, const TableOptions& options) {
  times.fill_blanks();
  if (options.sampling_rate) {
    const auto last = static_cast<double>(table.first_row + table.rows);
    const Timeline whole{TimeUnit::seconds, {{0, 0}, {last, last / *options.sampling_rate}}};
    table.time = whole.slice({table.first_row, table.first_row + table.rows});
  } else if (options.has_no_time()) {
    table.time = {};
  }
  if (!options.resample.empty() || options.sort_by_time) {
    if (times.values.empty()) times = times_of_rows(table.time, table.rows);
    if (times.values.empty() && !options.prefix.empty()) return table;
    if (times.values.empty())
      throw InputError(
          "has no times to resample or sort by; give --time-column or --sampling-rate");
    Table values = table.load();
    sort_by_time(values, times);
    if (!options.resample.empty())
      resample(values, times, length_of_step(options.resample, times.unit));
    TableView moved = table_in_memory(std::move(values), table.name);
    moved.names = std::move(table.names);
    table = std::move(moved);
  }
  if (times.values.empty()) return table;
  // A date that never changes labels the recording, and says nothing about its rows.
  const auto [earliest, latest] = std::ranges::minmax(times.values);
  if (earliest < latest || table.rows == 1 || !options.time_column.empty())
    table.time = timeline_of(times);
  return table;
}

}  // namespace quadrat
