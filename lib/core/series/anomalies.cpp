#include "core/series/anomalies.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {

void subtract_hourly_means(std::span<double> values, std::chrono::year_month_day first_day) {
  constexpr unsigned kHours = 24;
  constexpr unsigned kMaxDays = 31;
  const auto slot_of = [&](std::size_t hour) {
    const std::chrono::year_month_day date(std::chrono::sys_days(first_day) +
                                           std::chrono::days(hour / kHours));
    return ((unsigned{date.month()} - 1) * kMaxDays + unsigned{date.day()} - 1) * kHours +
           hour % kHours;
  };
  std::vector<double> sums(12 * kMaxDays * kHours);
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

std::vector<double> hourly_values(const TableView& table) {
  only_column(table);
  return with_error_context(table.name, [&] { return with_absent_rows(table.load(), 0).values; });
}

}  // namespace quadrat
