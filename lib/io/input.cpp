#include "io/input.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <memory>
#include <utility>

#include "io/files.hpp"
#include "io/hdf5.hpp"
#include "io/npy.hpp"
#include "io/sha256.hpp"
#include "io/text_table.hpp"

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
      for (double& value : piece)
        value = std::isfinite(value) ? value : std::numeric_limits<double>::quiet_NaN();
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

TableSource select(const std::string& name, StoredArray array, const TableOptions& options,
                   const std::vector<std::string>& names = {}) {
  return blaming(name, [&]() -> TableSource {
    const std::vector<Index> shape = array.shape;
    if (shape.empty() || shape.size() > 2) {
      throw InputError("holds an array of {} dimensions; give one of one or two", shape.size());
    }
    Index rows = shape[0];
    Index width = shape.size() == 2 ? shape[1] : 1;
    const bool is_long_row = rows == 1 && width > 1 && options.wants_only_column();
    if (is_long_row) std::swap(rows, width);
    const Range wanted = select_rows(width == 0 ? 0 : rows, options);
    std::vector<ColumnInfo> known(width);
    for (Index i = 0; i < std::min(width, std::ssize(names)); ++i) known[i].names = {names[i]};
    const std::vector<Index> columns = select_columns(known, options);
    return {name,
            wanted.size(),
            std::ssize(columns),
            wanted.begin,
            Selection{std::move(array), is_long_row, width, wanted.begin, columns},
            names_of(known, columns)};
  });
}

TableSource open_dataset(const std::string& path, const std::string& dataset,
                         const TableOptions& options) {
  const hdf5::Reader file(path);
  const std::vector<std::string> datasets = file.datasets();
  if (std::ranges::count(datasets, dataset) == 0) {
    constexpr std::size_t kMostListed = 12;
    throw InputError(
        "{0}: {1}; name one as {0}:/DATASET, such as {2}", path,
        dataset.empty() ? "may hold many datasets" : "has no dataset /" + dataset,
        fmt::join(std::span(datasets).first(std::min(datasets.size(), kMostListed)), ", "));
  }
  return select(path + ":/" + dataset, file.stored_array(dataset), options);
}

OpenedTable left_in_place(TableSource table, const std::string& path) {
  return {std::move(table), path, [path] { return input_digest(path); }};
}

/// For text, and for .npy from a pipe.
OpenedTable copy_values(const std::string& path, ByteStream bytes, bool holds_npy,
                        const TableOptions& options, Keeping keeping) {
  BackgroundSha256 hash;
  const ByteStream hashed = [&] {
    const std::string_view block = bytes();
    if (keeping.digest) hash.add(block);
    return block;
  };
  const auto store = std::make_shared<ByteStore>(keeping.most_in_memory);
  TableSource table;
  if (holds_npy) {
    for (auto block = hashed(); !block.empty(); block = hashed())
      store->append(std::as_bytes(std::span(block)));
    table = select(path, blaming(path, [&] { return open_npy(store); }), options);
  } else {
    std::vector<std::string> names =
        blaming(path, [&] { return parse_text_table(hashed, options, path, *store); });
    const Index columns = std::ssize(names);
    const Index row_bytes = columns * Index{sizeof(double)};
    table = {path,
             store->size() / row_bytes,
             columns,
             options.first_row,
             [store, row_bytes](Index first, std::span<double> values) {
               store->read(first * row_bytes, std::as_writable_bytes(values));
             },
             std::move(names)};
  }
  if (!keeping.digest) return left_in_place(std::move(table), path);
  while (!hashed().empty()) {  // the lines after the chosen rows
  }
  return {std::move(table), path, [digest = hash.finish()] { return digest; }};
}

OpenedTable open_stream_of_values(const std::string& name, const TableOptions& options,
                                  Keeping keeping) {
  const ByteStream rest = open_stream(name);
  std::string_view first = rest();
  const bool holds_npy = is_npy(first);
  if (holds_npy && std::filesystem::is_regular_file(name)) {
    StoredArray array = blaming(name, [&] { return open_npy(std::make_shared<ByteStore>(name)); });
    return left_in_place(select(name, std::move(array), options), name);
  }
  return copy_values(
      name, [&] { return first.empty() ? rest() : std::exchange(first, {}); }, holds_npy, options,
      keeping);
}

}  // namespace

Table TableSource::load() const {
  Table table{std::vector<double>(rows * columns), columns, first_row};
  read(0, table.values);
  return table;
}

OpenedTable open_table(const std::string& name, const TableOptions& options, Keeping keeping) {
  const std::size_t colon = name.rfind(":/");
  const bool names_dataset = colon != std::string::npos && !std::filesystem::exists(name);
  const std::string path = names_dataset ? name.substr(0, colon) : name;
  const std::string dataset = names_dataset ? name.substr(colon + 2) : "";
  const bool is_ours = is_document(path);

  OpenedTable opened;
  if (is_ours && !names_dataset) {
    require_kind(path, verify_document(path).content, kSeriesKind, "ingest");
    opened = left_in_place(open_series_values(path, options), path);
  } else if (names_dataset || hdf5::is_hdf5(path)) {
    opened = left_in_place(open_dataset(path, dataset, options), path);
  } else {
    opened = open_stream_of_values(path, options, keeping);
  }
  opened.reading = describe(options);
  if (names_dataset) opened.reading["dataset"] = dataset;
  if (!is_ours) opened.reading["raw"] = true;
  return opened;
}

TableSource reopen_table(const Input& input) {
  const TableOptions options = to_table_options(input.reading);
  if (input.reading.contains("dataset"))
    return open_dataset(input.path, input.reading["dataset"], options);
  return input.is_raw() ? open_stream_of_values(input.path, options, {}).table
                        : open_series_values(input.path, options);
}

TableSource open_series_values(const std::string& path, const TableOptions& options) {
  const hdf5::Reader file(path);
  const bool has_names = std::ranges::count(file.datasets(), "names") > 0;
  return select(path, file.stored_array("values"), options,
                has_names ? file.strings("names") : std::vector<std::string>());
}

std::string input_digest(const std::string& path) {
  return is_document(path) ? read_heading(path).digest : sha256_of_file(path);
}

}  // namespace quadrat
