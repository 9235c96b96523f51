#include "input/arrays.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/base/error.hpp"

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

/// The header is a Python dictionary, which is YAML once its tuples are lists.
Packing packing_in(std::string header) {
  std::ranges::replace(header, '(', '[');
  std::ranges::replace(header, ')', ']');
  const YAML::Node entries = YAML::Load(header);
  if (entries["descr"].IsSequence())
    throw InputError("holds records with named fields; save one field, or the array as HDF5");
  Packing packing{.type = entries["descr"].as<std::string>(),
                  .shape = entries["shape"].as<std::vector<Index>>(),
                  .column_major = entries["fortran_order"].as<bool>()};
  require_whole(std::ranges::all_of(packing.shape, [](Index extent) { return extent >= 0; }));
  return packing;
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
  try {
    Packing packing = packing_in(text_at(*bytes, header_begin, header_size));
    packing.offset = header_begin + header_size;
    return packed_array(std::move(bytes), packing);
  } catch (const YAML::Exception& error) {
    throw InputError("its .npy header cannot be read ({}); save the array again", error.msg);
  }
}

}  // namespace quadrat
