#include "files/stored_array.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

template <class Stored>
struct PackedReader {
  /// Converts `count` neighbouring elements into every `stride`th value.
  void read_run(Index first, Index count, double* values, Index stride) const {
    constexpr Index kPiece = 16'384;  // stays in the cache between reading and converting
    std::vector<Stored> piece;
    for (Index done = 0; done < count; done += kPiece) {
      piece.resize(std::min(kPiece, count - done));
      bytes->read(offset + (first + done) * Index{sizeof(Stored)},
                  std::as_writable_bytes(std::span(piece)));
      if (big_endian) {
        for (Stored& value : piece)
          std::ranges::reverse(std::as_writable_bytes(std::span(&value, 1)));
      }
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number
      for (Index i = 0; i < std::ssize(piece); ++i)
        values[(done + i) * stride] = static_cast<double>(piece[i]);
    }
  }

  void operator()(Range rows, Range columns, std::span<double> values) const {
    // Below this, one read of whole rows is quicker than a read for each.
    constexpr Index kWideRow = 512;
    if (column_major && height > 1) {
      for (Index i = 0; i < columns.size(); ++i)
        read_run((columns.begin + i) * height + rows.begin, rows.size(), &values[i],
                 columns.size());
    } else if (columns.size() == width) {
      read_run(rows.begin * width, std::ssize(values), values.data(), 1);
    } else if (width >= kWideRow) {
      for (Index i = 0; i < rows.size(); ++i)
        read_run((rows.begin + i) * width + columns.begin, columns.size(),
                 &values[i * columns.size()], 1);
    } else {
      std::vector<double> whole(rows.size() * width);
      read_run(rows.begin * width, std::ssize(whole), whole.data(), 1);
      for (Index i = 0; i < rows.size(); ++i)
        std::copy_n(&whole[i * width + columns.begin], columns.size(), &values[i * columns.size()]);
    }
  }

  std::shared_ptr<const ByteStore> bytes;
  Index offset;
  Index height;
  Index width;
  bool big_endian;
  bool column_major;
};

template <class Stored>
StoredArray array_of(std::shared_ptr<const ByteStore> bytes, const Packing& packing) {
  const std::vector<Index> shape = squeezed(packing.shape);
  // It is checked by division, since the product of a damaged shape may overflow.
  Index room = (bytes->size() - packing.offset) / Index{sizeof(Stored)};
  for (const Index extent : shape) room = extent == 0 ? 1 : room / extent;
  if (room < 1) throw InputError("is damaged or truncated; save it again");
  return {shape, PackedReader<Stored>{std::move(bytes), packing.offset,
                                      shape.empty() ? 1 : shape[0], shape.size() < 2 ? 1 : shape[1],
                                      packing.type.starts_with('>'), packing.column_major}};
}

}  // namespace

StoredArray packed_array(std::shared_ptr<const ByteStore> bytes, const Packing& packing) {
  using Reader = std::pair<std::string_view, decltype(&array_of<double>)>;
  constexpr std::array<Reader, 11> kReaders{{{"f8", array_of<double>},
                                             {"f4", array_of<float>},
                                             {"i8", array_of<std::int64_t>},
                                             {"i4", array_of<std::int32_t>},
                                             {"i2", array_of<std::int16_t>},
                                             {"i1", array_of<std::int8_t>},
                                             {"u8", array_of<std::uint64_t>},
                                             {"u4", array_of<std::uint32_t>},
                                             {"u2", array_of<std::uint16_t>},
                                             {"u1", array_of<std::uint8_t>},
                                             {"b1", array_of<std::uint8_t>}}};
  const auto* reader = std::ranges::find(
      kReaders, std::string_view(packing.type).substr(packing.type.empty() ? 0 : 1),
      &Reader::first);
  if (reader == kReaders.end()) {
    throw InputError("holds elements of type {}; save the array as float64", excerpt(packing.type));
  }
  return reader->second(std::move(bytes), packing);
}

std::vector<Index> squeezed(std::vector<Index> shape) {
  if (shape.size() <= 2) return shape;
  std::erase(shape, 1);
  return shape.empty() ? std::vector<Index>{1} : shape;
}

StoredArray transposed(StoredArray array) {
  if (array.shape.size() != 2) return array;
  const auto read = [read = std::move(array.read)](Range rows, Range columns,
                                                   std::span<double> values) {
    std::vector<double> stored(values.size());
    read(columns, rows, stored);  // NOLINT(readability-suspicious-call-argument)
    for (Index i = 0; i < rows.size(); ++i) {
      for (Index j = 0; j < columns.size(); ++j)
        values[i * columns.size() + j] = stored[j * rows.size() + i];
    }
  };
  return {{array.shape[1], array.shape[0]}, read, array.chunk_columns, array.chunk_rows};
}

}  // namespace quadrat
