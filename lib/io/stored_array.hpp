#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/index.hpp"
#include "io/byte_store.hpp"

namespace quadrat {

/// Numbers that stay where they are until they are asked for. One dimension counts as one column.
struct StoredArray {
  std::vector<Index> shape;
  /// Fills `values` row by row, from any thread. Takes whole rows, or a part of the only row.
  std::function<void(Range rows, Range columns, std::span<double> values)> read;
};

/// How numbers lie one after the other among some bytes.
struct Packing {
  Index offset = 0;
  /// As NumPy names it, such as "<f8".
  std::string_view type;
  std::vector<Index> shape;
  bool column_major = false;
};

/// Refuses a type that is no float, integer or boolean, and bytes that are too few.
StoredArray packed_array(std::shared_ptr<const ByteStore> bytes, const Packing& packing);

}  // namespace quadrat
