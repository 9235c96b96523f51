#pragma once

#include <string_view>

#include "files/files.hpp"

/// Formats that hold the values in another form than text or .npy.
namespace quadrat {

bool is_gzip(std::string_view first_bytes);

/// Takes several members in a row, as `cat` and bgzip make them.
ByteStream gunzipped(ByteStream bytes);

/// Says what to do about a format that people bring and we do not read from a stream.
void refuse_other_container(std::string_view first_bytes);

}  // namespace quadrat
