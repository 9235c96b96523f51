#include "io/npy.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace quadrat {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

void require_whole(bool condition) {
  if (!condition) throw InputError("is a damaged or truncated .npy file; save it again");
}

std::string text_at(const ByteStore& bytes, Index offset, Index size) {
  require_whole(offset + size <= bytes.size());
  std::string text(size, ' ');
  bytes.read(offset, std::as_writable_bytes(std::span(text)));
  return text;
}

/// What follows `key` in the header's dictionary, from `open` up to `close`.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t found = header.find(fmt::format("'{}':", key));
  require_whole(found != std::string_view::npos);
  const std::string_view value = trim(header.substr(found + key.size() + 3));
  if (!value.starts_with(open)) return {};
  return value.substr(1, value.find(close, 1) - 1);
}

std::vector<Index> parse_shape(std::string_view text) {
  std::vector<Index> shape;
  while (!trim(text).empty()) {
    const std::size_t comma = std::min(text.find(','), text.size());
    shape.push_back(parse_integer(trim(text.substr(0, comma))).value_or(-1));
    require_whole(shape.back() >= 0);
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return shape;
}

}  // namespace

bool is_npy(std::string_view first_bytes) {
  return first_bytes.starts_with(kMagic);
}

StoredArray open_npy(std::shared_ptr<const ByteStore> bytes) {
  constexpr Index kSizeAt = 8;
  const Index header_begin = text_at(*bytes, 0, 12)[kMagic.size()] == 1 ? 10 : 12;
  std::uint32_t header_size = 0;
  bytes->read(kSizeAt,
              std::as_writable_bytes(std::span(&header_size, 1)).first(header_begin - kSizeAt));
  const std::string header = text_at(*bytes, header_begin, header_size);
  return packed_array(std::move(bytes),
                      {.offset = header_begin + header_size,
                       .type = entry(header, "descr", '\'', '\''),
                       .shape = parse_shape(entry(header, "shape", '(', ')')),
                       .column_major = header.find("'fortran_order': True") != std::string::npos});
}

}  // namespace quadrat
