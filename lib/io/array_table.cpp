#include "io/array_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "io/array.hpp"
#include "io/selection.hpp"

namespace quadrat {
namespace {

/// Reads some columns of an array, from one of its rows on.
struct Selection {
  void operator()(Index first, std::span<double> values) const {
    const Index step = rows_per_piece(width);
    const Index count = std::ssize(values) / std::ssize(columns);
    for (Index done = 0; done < count; done += step) {
      const Index size = std::min(step, count - done);
      const Range rows{first_row + first + done, first_row + first + done + size};
      const std::span piece = values.subspan(done * columns.size(), size * columns.size());
      read_piece(rows, piece);
      for (double& value : piece) value = std::isfinite(value) ? value : kMissingValue;
    }
  }

  void read_piece(Range rows, std::span<double> values) const {
    if (is_long_row) {
      array.read({0, 1}, rows, values);
    } else if (width == 1 && columns.size() == 1) {
      array.read(rows, {0, 1}, values);
    } else {
      std::vector<double> whole(rows.size() * width);
      array.read(rows, {0, width}, whole);
      auto value = values.begin();
      for (Index row = 0; row < rows.size(); ++row) {
        for (const Index column : columns) *value++ = whole[row * width + column];
      }
    }
  }

  StoredArray array;
  bool is_long_row;
  Index width;
  Index first_row;
  std::vector<Index> columns;
};

}  // namespace

TableSource table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                           const std::vector<std::string>& column_names) {
  const std::vector<Index> shape = array.shape;
  if (shape.empty() || shape.size() > 2)
    throw InputError("holds an array of {} dimensions; give one of one or two", shape.size());
  Index rows = shape[0];
  Index width = shape.size() == 2 ? shape[1] : 1;
  const bool is_long_row = rows == 1 && width > 1 && options.wants_only_column();
  if (is_long_row) std::swap(rows, width);
  const Range wanted = select_rows(width == 0 ? 0 : rows, options);
  require_few_columns(width);
  std::vector<ColumnInfo> known(width);
  for (Index i = 0; i < std::min(width, std::ssize(column_names)); ++i)
    known[i].names = {column_names[i]};
  const std::vector<Index> columns = select_columns(known, options);
  return {name,
          wanted.size(),
          std::ssize(columns),
          wanted.begin,
          Selection{std::move(array), is_long_row, width, wanted.begin, columns},
          names_of(known, columns)};
}

}  // namespace quadrat
