#pragma once

#include <string>
#include <vector>

#include "io/stored_array.hpp"
#include "io/table.hpp"

namespace quadrat {

/// The rows and columns that the options choose. The caller adds `name` to errors.
TableSource table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                           const std::vector<std::string>& column_names = {});

}  // namespace quadrat
