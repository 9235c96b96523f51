#pragma once

#include <memory>
#include <string_view>

#include "files/stored_array.hpp"

namespace quadrat {

bool is_npy(std::string_view first_bytes);

/// Reads NumPy's format: floats, integers and booleans in either byte order and either layout.
StoredArray open_npy(std::shared_ptr<const ByteStore> bytes);

}  // namespace quadrat
