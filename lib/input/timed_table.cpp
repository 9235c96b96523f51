#include "input/timed_table.hpp"

#include <mutex>

namespace quadrat {

TableView table_in_store(std::shared_ptr<const ByteStore> store, const std::string& name,
                         std::vector<std::string> names, Index first_row) {
  const Index columns = std::ssize(names);
  const Index row_bytes = columns * Index{sizeof(double)};
  const Index rows = store->size() / row_bytes;
  auto read = [store = std::move(store), row_bytes](Index first, std::span<double> values) {
    store->read(first * row_bytes, std::as_writable_bytes(values));
  };
  return {name, rows, columns, first_row, std::move(read), std::move(names)};
}

TableView deferred(TableView outline, std::function<TableView()> make) {
  struct Made {
    std::mutex mutex;
    TableView table;
  };
  outline.read_into = [made = std::make_shared<Made>(), make = std::move(make)](
                          Index first, std::span<double> values) {
    if (const std::scoped_lock lock(made->mutex); !made->table.read_into) made->table = make();
    made->table.read_into(first, values);
  };
  return outline;
}

}  // namespace quadrat
