#pragma once

#include <string>

#include "io/byte_store.hpp"
#include "io/files.hpp"
#include "io/table_options.hpp"

namespace quadrat {

/// Reads delimited text as docs/input.md describes, appends the chosen cells to `values` as
/// float64, row by row, and returns the columns' names. `name` is the file's, for notes; the
/// caller adds it to errors.
std::vector<std::string> parse_text_table(ByteStream bytes, const TableOptions& options,
                                          const std::string& name, ByteStore& values);

}  // namespace quadrat
