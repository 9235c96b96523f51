#pragma once

#include <string>

#include "files/files.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

/// Reads delimited text as docs/input.md describes. Beyond `memory_limit` bytes the values go to
/// a temporary file. The caller adds `name` to errors.
TimedTable read_text_table(const std::string& name, ByteStream bytes, const TableOptions& options,
                           Index memory_limit);

}  // namespace quadrat
