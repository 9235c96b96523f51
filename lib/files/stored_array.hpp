#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/index.hpp"
#include "files/byte_store.hpp"

namespace quadrat {

/// Numbers that stay where they are until they are asked for. One dimension counts as one column.
struct StoredArray {
  std::vector<Index> shape;
  /// Fills `values` row by row. Any thread may call it, unless the array has chunks.
  std::function<void(Range rows, Range columns, std::span<double> values)> read;
  /// The rows and columns of the blocks that must be unpacked as a whole, or 0.
  Index chunk_rows = 0;
  Index chunk_columns = 0;
  /// The columns have names if the array is one of records, or a series file's.
  std::vector<std::string> names;
};

/// Says how numbers lie one after the other among some bytes.
struct Packing {
  Index offset = 0;
  /// The type is named as in NumPy, such as "<f8".
  std::string type;
  std::vector<Index> shape;
  bool column_major = false;
};

/// Refuses a type that is no float, integer or boolean, and bytes that are too few.
StoredArray packed_array(std::shared_ptr<const ByteStore> bytes, const Packing& packing);

/// A point of a grid is stored as time x 1 x 1, and counts as time alone.
std::vector<Index> squeezed(std::vector<Index> shape);

/// Swaps the rows and the columns.
StoredArray transposed(StoredArray array);

}  // namespace quadrat
