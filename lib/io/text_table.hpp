#pragma once

#include <string>

#include "io/files.hpp"
#include "io/table.hpp"

namespace quadrat {

/// Reads delimited text as docs/input.md describes. Beyond `most_in_memory` bytes the values go to
/// a temporary file. The caller adds `name` to errors.
TimedTable read_text_table(const std::string& name, ByteStream bytes, const TableOptions& options,
                           Index most_in_memory);

}  // namespace quadrat
