#pragma once

#include "io/files.hpp"

namespace quadrat {

/// Text without a byte-order mark, converted from UTF-16 if it was that, with '\n' for any line
/// end. Refuses bytes that are no text.
ByteStream decoded_text(ByteStream bytes);

}  // namespace quadrat
