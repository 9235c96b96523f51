#include "series/anomalies.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "io/resampling.hpp"
#include "io/series_source.hpp"

namespace quadrat {

void subtract_hourly_means(std::span<double> values, std::chrono::year_month_day first_day) {
  constexpr unsigned kHours = 24;
  constexpr unsigned kMostDays = 31;
  const auto slot_of = [&](std::size_t hour) {
    const std::chrono::year_month_day date(std::chrono::sys_days(first_day) +
                                           std::chrono::days(hour / kHours));
    return ((unsigned{date.month()} - 1) * kMostDays + unsigned{date.day()} - 1) * kHours +
           hour % kHours;
  };
  std::vector<double> sums(12 * kMostDays * kHours);
  std::vector<double> counts(sums.size());
  for (std::size_t hour = 0; hour < values.size(); ++hour) {
    if (std::isnan(values[hour])) continue;
    sums[slot_of(hour)] += values[hour];
    ++counts[slot_of(hour)];
  }
  for (std::size_t hour = 0; hour < values.size(); ++hour) {
    if (!std::isnan(values[hour])) values[hour] -= sums[slot_of(hour)] / counts[slot_of(hour)];
  }
}

std::chrono::year_month_day parse_day(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '-');
  const auto part = [&](std::size_t i, Index most) {
    const Index value = parts.size() == 3 ? parse_integer(parts[i]).value_or(0) : 0;
    return static_cast<int>(value >= 1 && value <= most ? value : 0);
  };
  const auto day = std::chrono::year(part(0, 9999)) / part(1, 12) / part(2, 31);
  if (!day.ok() || part(0, 9999) == 0) throw InputError("give a date such as 1893-01-01");
  return day;
}

Document anomalies_document(std::vector<double> temperatures, const std::string& first_day) {
  subtract_hourly_means(temperatures, parse_day(first_day));
  const Index rows = std::ssize(temperatures);
  const Index missing = std::ranges::count_if(temperatures, is_missing);
  Document series = series_document(
      {rows, 1, [values = std::move(temperatures)](const ValueSink& sink) { sink(values); }},
      missing);
  series.parameters["start"] = first_day;
  return series;
}

std::vector<double> hourly_values(const TableSource& table) {
  only_column(table);
  return blaming(table.name, [&] { return with_absent_rows(table.load(), 0).values; });
}

}  // namespace quadrat
