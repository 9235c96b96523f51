#include "io/table.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <utility>

#include "base/error.hpp"

namespace quadrat {

Table TableSource::load() const {
  // The analyses that hold a series in memory number its rows with 32 bits on a device.
  constexpr Index kMostRows = std::numeric_limits<std::int32_t>::max();
  if (rows > kMostRows) {
    throw InputError(
        "{}: has {} rows, and this analysis takes at most {}; choose fewer with --rows", name, rows,
        kMostRows);
  }
  Table table{std::vector<double>(rows * columns), columns, first_row, time};
  read(0, table.values);
  return table;
}

TableSource table_in_memory(Table table, const std::string& name) {
  const Index columns = table.columns;
  TableSource source{name, table.rows(), columns, table.first_row};
  source.time = std::move(table.time);
  source.read = [columns, all = std::make_shared<std::vector<double>>(std::move(table.values))](
                    Index first, std::span<double> values) {
    std::copy_n(all->begin() + first * columns, values.size(), values.begin());
  };
  for (Index i = 0; i < columns; ++i) source.names.push_back(std::to_string(i));
  return source;
}

TableSource table_in_store(std::shared_ptr<const ByteStore> store, const std::string& name,
                           std::vector<std::string> names, Index first_row) {
  const Index columns = std::ssize(names);
  const Index row_bytes = columns * Index{sizeof(double)};
  const Index rows = store->size() / row_bytes;
  auto read = [store = std::move(store), row_bytes](Index first, std::span<double> values) {
    store->read(first * row_bytes, std::as_writable_bytes(values));
  };
  return {name, rows, columns, first_row, std::move(read), std::move(names)};
}

TableSource deferred(TableSource outline, std::function<TableSource()> make) {
  struct Made {
    std::mutex mutex;
    TableSource table;
  };
  outline.read = [made = std::make_shared<Made>(), make = std::move(make)](
                     Index first, std::span<double> values) {
    if (const std::scoped_lock lock(made->mutex); !made->table.read) made->table = make();
    made->table.read(first, values);
  };
  return outline;
}

}  // namespace quadrat
