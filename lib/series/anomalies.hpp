#pragma once

#include <chrono>
#include <span>

namespace quadrat {

/// Takes from each of consecutive hourly values, the first at midnight of the given day, the mean
/// of all at that hour of that date in any year. A missing value stays one.
void subtract_hourly_means(std::span<double> values, std::chrono::year_month_day first_day);

}  // namespace quadrat
