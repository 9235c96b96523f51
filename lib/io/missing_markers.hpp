#pragma once

#include <string>
#include <vector>

#include "io/table.hpp"

/// Numbers such as -999, which some sources write for a missing value.
namespace quadrat {

/// The same table, in which those of the markers that are numbers are missing values.
TableSource without_markers(TableSource table, const std::vector<std::string>& markers);

/// Warns of a customary marker that lies far below all else in the top of its column.
void note_likely_marker(const TableSource& table);

}  // namespace quadrat
