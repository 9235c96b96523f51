#pragma once

#include <string>

#include "files/stored_array.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

/// Takes the rows and columns that the options choose. Those of an array with chunks are unpacked
/// once, and go to a temporary file beyond `memory_limit` bytes. The caller adds `name` to
/// errors.
TimedTable table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                          Index memory_limit);

}  // namespace quadrat
