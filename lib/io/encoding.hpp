#pragma once

#include <string>
#include <string_view>

#include "io/files.hpp"

namespace quadrat {

/// Text without a byte-order mark, converted from UTF-16 if it was that, with '\n' for any line
/// end. Refuses bytes that are no text.
ByteStream decoded_text(ByteStream bytes);

/// A name that is no UTF-8 is taken for Windows-1252, in which spreadsheets save CSV.
std::string as_utf8(std::string_view name);

}  // namespace quadrat
