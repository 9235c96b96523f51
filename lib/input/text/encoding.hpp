#pragma once

#include <string>

#include "files/files.hpp"

namespace quadrat {

/// Converts text to UTF-8 without a byte-order mark, with '\n' for any line end. An empty
/// `encoding` is UTF-8.
ByteStream decoded_text(ByteStream bytes, const std::string& encoding);

}  // namespace quadrat
