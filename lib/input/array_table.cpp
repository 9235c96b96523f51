#include "input/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/base/array.hpp"
#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "input/selection.hpp"

namespace quadrat {
namespace {

/// Reads some columns of an array, from one of its rows on.
class Selection {
 public:
  Selection(StoredArray array, Index first_row, std::vector<Index> columns)
      : array_(std::move(array)), first_row_(first_row), columns_(std::move(columns)) {
    std::vector<Index> sorted = columns_;
    std::ranges::sort(sorted);
    // Columns that share a chunk or a page are read together.
    const Index reach = array_.chunk_columns > 0 ? array_.chunk_columns : 512;
    for (const Index column : sorted) {
      if (runs_.empty() || column >= runs_.back().end + reach) runs_.push_back({column, column});
      runs_.back().end = column + 1;
    }
  }

  /// Returns how many rows to read at a time, so that no chunk is unpacked twice.
  [[nodiscard]] Index step() const {
    const Index width = array_.shape.size() == 2 && array_.chunk_rows == 0
                            ? array_.shape[1]
                            : runs_.back().end - runs_[0].begin;
    return round_up(rows_per_piece(width), std::max<Index>(array_.chunk_rows, 1));
  }

  void operator()(Index first, std::span<double> values) const {
    const Index count = std::ssize(values) / std::ssize(columns_);
    for (Index done = 0; done < count;) {
      const Index top = first_row_ + first + done;
      const Index size = std::min(step() - top % step(), count - done);
      const std::span piece = values.subspan(done * columns_.size(), size * columns_.size());
      read_piece({top, top + size}, piece);
      for (double& value : piece) value = std::isfinite(value) ? value : kMissingValue;
      done += size;
    }
  }

 private:
  void read_piece(Range rows, std::span<double> values) const {
    const Index count = std::ssize(columns_);
    if (count == 1) {
      array_.read(rows, runs_[0], values);
      return;
    }
    for (const Range run : runs_) {
      std::vector<double> read(rows.size() * run.size());
      array_.read(rows, run, read);
      for (Index place = 0; place < count; ++place) {
        if (columns_[place] < run.begin || columns_[place] >= run.end) continue;
        for (Index row = 0; row < rows.size(); ++row)
          values[row * count + place] = read[row * run.size() + columns_[place] - run.begin];
      }
    }
  }

  StoredArray array_;
  Index first_row_;
  std::vector<Index> columns_;
  std::vector<Range> runs_;
};

TableView unpacked(const TableView& table, Index step, Index memory_limit) {
  // One chunk must be in memory anyway.
  const auto store = std::make_shared<ByteStore>(
      std::max(memory_limit, step * table.columns * Index{sizeof(double)}));
  std::vector<double> values;
  for (Index row = 0; row < table.rows; row += std::ssize(values) / table.columns) {
    values.resize(std::min(step - (table.first_row + row) % step, table.rows - row) *
                  table.columns);
    table.read_into(row, values);
    store->append(std::as_bytes(std::span(values)));
  }
  return table_in_store(store, table.name, table.names, table.first_row);
}

}  // namespace

TableView columns_of_array(const std::string& name, const StoredArray& array, Range rows,
                           const std::vector<Index>& columns, Index memory_limit) {
  const Selection selection(array, rows.begin, columns);
  TableView table{name,       rows.size(), std::ssize(columns),
                  rows.begin, selection,   std::vector<std::string>(columns.size())};
  // A few columns of a wide array are worth gathering once, since they will be read again.
  const bool is_scattered = array.shape.size() == 2 && array.shape[1] > 16 * table.columns;
  if (array.chunk_rows == 0 && !is_scattered) return table;
  return deferred(table, [table, step = selection.step(), memory_limit] {
    return with_error_context(table.name, [&] { return unpacked(table, step, memory_limit); });
  });
}

TimedTable table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                          Index memory_limit) {
  if (array.shape.empty() || array.shape.size() > 2)
    throw InputError("holds an array of {} dimensions; give one of one or two", array.shape.size());
  const bool is_long_row = array.shape.size() == 2 && array.shape[0] == 1 && array.shape[1] > 1;
  if (is_long_row && options.wants_only_column() && array.names.empty())
    array = transposed(std::move(array));
  const Index width = array.shape.size() == 2 ? array.shape[1] : 1;
  const Range wanted = select_rows(width == 0 ? 0 : array.shape[0], options);
  require_few_columns(width);

  std::vector<ColumnInfo> known(width);
  for (Index i = 0; i < std::min(width, std::ssize(array.names)); ++i)
    known[i].names = {array.names[i]};
  const ChosenColumns chosen = select_columns(known, options);
  TimedTable read{columns_of_array(name, array, wanted, chosen.values, memory_limit)};
  read.table.names = names_of(known, chosen.values);
  if (!chosen.time.empty())
    read.times.values =
        columns_of_array(name, array, wanted, {chosen.time.begin}, memory_limit).load().values;
  return read;
}

}  // namespace quadrat
