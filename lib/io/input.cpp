#include "io/input.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "io/array_table.hpp"
#include "io/files.hpp"
#include "io/hdf5.hpp"
#include "io/missing_markers.hpp"
#include "io/npy.hpp"
#include "io/sha256.hpp"
#include "io/value_stream.hpp"

namespace quadrat {
namespace {

TableSource open_dataset(const std::string& path, const std::string& dataset,
                         const TableOptions& options) {
  const hdf5::Reader file(path);
  const std::vector<std::string> datasets = file.datasets();
  if (datasets.empty()) throw InputError("{}: holds no dataset; check the file", path);
  if (std::ranges::count(datasets, dataset) == 0) {
    throw InputError("{0}: {1}; name one as {0}:/DATASET, such as {2}", path,
                     dataset.empty() ? "may hold many datasets" : "has no dataset /" + dataset,
                     short_list(datasets));
  }
  const std::string name = path + ":/" + dataset;
  const StoredArray array = file.stored_array(dataset);
  return blaming(name, [&] { return table_of_array(name, array, options); });
}

OpenedTable left_in_place(TableSource table, const std::string& path) {
  return {std::move(table), path, [path] { return input_digest(path); }};
}

/// Text, .npy, or either under gzip.
OpenedTable open_plain_file(const std::string& path, const TableOptions& options, Keeping keeping) {
  ByteStream bytes = open_stream(path);
  if (is_npy(peek(bytes)) && std::filesystem::is_regular_file(path)) {
    const auto open = [&] {
      return table_of_array(path, open_npy(std::make_shared<ByteStore>(path)), options);
    };
    return left_in_place(blaming(path, open), path);
  }
  if (!keeping.digest)
    return left_in_place(read_value_stream(path, bytes, options, keeping.most_in_memory), path);

  BackgroundSha256 hash;
  const ByteStream hashed = [&] {
    const std::string_view block = bytes();
    hash.add(block);
    return block;
  };
  TableSource table = read_value_stream(path, hashed, options, keeping.most_in_memory);
  while (!hashed().empty()) {  // the lines after the chosen rows
  }
  return {std::move(table), path, [digest = hash.finish()] { return digest; }};
}

}  // namespace

OpenedTable open_table(const std::string& name, const TableOptions& options, Keeping keeping) {
  if (name == "-") return open_table(std::string(kStandardInput), options, keeping);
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
    opened = open_plain_file(path, options, keeping);
  }
  opened.table = without_markers(std::move(opened.table), options.missing_markers);
  opened.reading = describe(options);
  if (names_dataset) opened.reading["dataset"] = dataset;
  if (!is_ours) opened.reading["raw"] = true;
  return opened;
}

TableSource reopen_table(const Input& input) {
  const TableOptions options = to_table_options(input.reading);
  const auto open = [&] {
    if (input.reading.contains("dataset"))
      return open_dataset(input.path, input.reading["dataset"], options);
    return input.is_raw() ? open_plain_file(input.path, options, {}).table
                          : open_series_values(input.path, options);
  };
  return without_markers(open(), options.missing_markers);
}

TableSource open_series_values(const std::string& path, const TableOptions& options) {
  const hdf5::Reader file(path);
  const StoredArray values = file.stored_array("values");
  const std::vector<std::string> names =
      file.has("names") ? file.strings("names") : std::vector<std::string>();
  return blaming(path, [&] { return table_of_array(path, values, options, names); });
}

std::string input_digest(const std::string& path) {
  return is_document(path) ? read_heading(path).digest : sha256_of_file(path);
}

}  // namespace quadrat
