#include "io/value_stream.hpp"

#include <memory>
#include <utility>

#include "base/error.hpp"
#include "io/array_table.hpp"
#include "io/containers.hpp"
#include "io/missing_markers.hpp"
#include "io/npy.hpp"
#include "io/text_table.hpp"

namespace quadrat {
namespace {

TableSource read_text(const std::string& name, ByteStream bytes, const TableOptions& options,
                      const std::shared_ptr<ByteStore>& store) {
  std::vector<std::string> names = parse_text_table(std::move(bytes), options, name, *store);
  const Index columns = std::ssize(names);
  const Index row_bytes = columns * Index{sizeof(double)};
  const auto read = [store, row_bytes](Index first, std::span<double> values) {
    store->read(first * row_bytes, std::as_writable_bytes(values));
  };
  TableSource table{name, store->size() / row_bytes, columns, options.first_row,
                    read, std::move(names)};
  if (options.missing_markers.empty()) note_likely_marker(table);
  return table;
}

}  // namespace

TableSource read_value_stream(const std::string& name, ByteStream bytes,
                              const TableOptions& options, Index most_in_memory) {
  return blaming(name, [&] {
    if (is_gzip(peek(bytes))) bytes = gunzipped(std::move(bytes));
    const std::string_view first = peek(bytes);
    refuse_other_container(first);
    const auto store = std::make_shared<ByteStore>(most_in_memory);
    if (!is_npy(first)) return read_text(name, std::move(bytes), options, store);
    for (std::string_view block = bytes(); !block.empty(); block = bytes())
      store->append(std::as_bytes(std::span(block)));
    return table_of_array(name, open_npy(store), options);
  });
}

}  // namespace quadrat
