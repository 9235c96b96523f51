#pragma once

#include <iosfwd>
#include <string_view>
#include <vector>

#include "files/render.hpp"

namespace quadrat {

/// Prints a result for a person, with its answer first. Counts of cells, lines and pruned windows
/// are left out unless it is verbose, and so are the rarer measures of each sliding window.
void print_summary(std::ostream& out, Record report, std::vector<Listing> lists, bool is_verbose);

/// Returns why a key or a column of this name may have no value, as a clause.
std::string_view why_undefined(std::string_view name);

}  // namespace quadrat
