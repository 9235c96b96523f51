#pragma once

#include <string>

#include "io/stored_array.hpp"
#include "io/table.hpp"

namespace quadrat {

/// Takes the rows and columns that the options choose. Those of an array with chunks are unpacked
/// once, and go to a temporary file beyond `most_in_memory` bytes. The caller adds `name` to
/// errors.
TimedTable table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                          Index most_in_memory);

}  // namespace quadrat
