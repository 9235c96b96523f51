#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table.hpp"

/// Numbers such as -999, which some sources write for a missing value.
namespace quadrat {

/// Returns the same table, in which those of the markers that are numbers are missing values.
TableSource without_markers(TableSource table, const std::vector<std::string>& markers);

/// Returns the question to ask if a value recurs far outside the rest of its column, or the first
/// lies far outside it. docs/input.md has the rules. It takes a pass over all the values.
std::optional<std::string> doubt_about_markers(const TableSource& table);

}  // namespace quadrat
