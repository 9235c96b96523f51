#pragma once

#include <string>
#include <string_view>

#include "files/files.hpp"

/// These turn the bytes of a file into those of plain text or of an array.
namespace quadrat {

bool is_gzip(std::string_view first_bytes);

/// Takes several members in a row, as `cat` and bgzip make them.
ByteStream gunzipped(ByteStream bytes);

/// Returns the name under which the converter reads a file that begins so, or nothing.
std::string_view format_to_convert(std::string_view first_bytes);

/// Says what to do about a format that people bring and we do not read from a stream.
void refuse_other_container(std::string_view first_bytes);

/// Converts text to UTF-8 without a byte-order mark, with '\n' for any line end. An empty
/// `encoding` is UTF-8.
ByteStream decoded_text(ByteStream bytes, const std::string& encoding);

}  // namespace quadrat
