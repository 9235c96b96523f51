#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "core/series/table.hpp"

namespace quadrat {

/// Takes from each of consecutive hourly values, the first at midnight of the given day, the mean
/// of all at that hour of that date in any year. A missing value stays one.
void subtract_hourly_means(std::span<double> values, std::chrono::year_month_day first_day);

/// Refuses what is not YYYY-MM-DD.
std::chrono::year_month_day parse_day(const std::string& text);

/// Returns the only column of the table, with a missing value for each hour that its times skip.
std::vector<double> hourly_values(const TableView& table);

}  // namespace quadrat
