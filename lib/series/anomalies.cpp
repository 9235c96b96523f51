#include "series/anomalies.hpp"

#include <cmath>
#include <vector>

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

}  // namespace quadrat
