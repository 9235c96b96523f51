#pragma once

#include <string>

#include "io/files.hpp"
#include "io/table.hpp"

namespace quadrat {

/// Takes in text or .npy, plain or under gzip, from bytes that can be read only in order. Beyond
/// `most_in_memory` bytes the values go to a temporary file. `name` is for messages.
TableSource read_value_stream(const std::string& name, ByteStream bytes,
                              const TableOptions& options, Index most_in_memory);

}  // namespace quadrat
