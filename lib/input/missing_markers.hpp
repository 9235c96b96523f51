#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/timed_table.hpp"

/// Numbers such as -999, which some sources write for a missing value.
namespace quadrat {

/// Returns the same table, in which those of the markers that are numbers are missing values.
TableView without_markers(TableView table, const std::vector<std::string>& markers);

/// Returns the question to ask if a value recurs far outside the rest of its column, or the first
/// lies far outside it. docs/input.md has the rules. It takes a pass over all the values.
std::optional<std::string> suspected_marker(const TableView& table);

}  // namespace quadrat
