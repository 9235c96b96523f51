#include "io/input.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "io/array_table.hpp"
#include "io/containers.hpp"
#include "io/conventions.hpp"
#include "io/hdf5.hpp"
#include "io/missing_markers.hpp"
#include "io/npy.hpp"
#include "io/resampling.hpp"
#include "io/selection.hpp"
#include "io/sha256.hpp"
#include "io/text_table.hpp"

namespace quadrat {
namespace {

/// These have a name for each of their variables, but are not HDF5.
void refuse_other_file_of_variables(const std::string& path) {
  ByteStream bytes = open_stream(path);
  const std::string_view first = peek(bytes);
  if (first.starts_with("MATLAB 7.3") || hdf5::is_hdf5(path)) return;
  blaming(path, [&] { refuse_other_container(first); });
}

TimedTable open_dataset(const std::string& path, const std::string& name,
                        const TableOptions& options, Index most_in_memory) {
  refuse_other_file_of_variables(path);
  const hdf5::Reader file(path);
  const std::optional<hdf5::Dataset> dataset = file.dataset(name);
  if (!dataset) {
    const std::vector<std::string> datasets = file.datasets();
    if (datasets.empty()) throw InputError("{}: holds no dataset; check the file", path);
    throw InputError("{0}: {1}; name one as {0}:/DATASET, such as {2}", path,
                     name.empty() ? "may hold many datasets" : "has no dataset /" + name,
                     short_list(datasets));
  }
  const std::string whole_name = path + ":/" + name;
  return blaming(whole_name, [&] {
    TimedTable read = table_of_array(
        whole_name, options.is_format_1 ? dataset->array : as_its_writer_means(*dataset), options,
        most_in_memory);
    const Index first = read.table.first_row;
    if (read.times.values.empty() && !options.has_no_time() && !options.sampling_rate)
      read.times = coordinate_times(file, *dataset, {first, first + read.table.rows});
    return read;
  });
}

/// Opens text, .npy, or either under gzip. If asked for the digest, takes it in the same pass.
TimedTable open_plain_file(const std::string& path, const TableOptions& options, Keeping keeping,
                           std::string& digest) {
  ByteStream bytes = open_stream(path);
  if (is_npy(peek(bytes)) && std::filesystem::is_regular_file(path)) {
    return blaming(path, [&] {
      return table_of_array(path, open_npy(std::make_shared<ByteStore>(path)), options,
                            keeping.most_in_memory);
    });
  }
  if (!keeping.digest) return read_stream(path, bytes, options, keeping.most_in_memory);
  BackgroundSha256 hash;
  const ByteStream hashed = [&] {
    const std::string_view block = bytes();
    hash.add(block);
    return block;
  };
  TimedTable read = read_stream(path, hashed, options, keeping.most_in_memory);
  while (!hashed().empty()) {  // the lines after the chosen rows
  }
  digest = hash.finish();
  return read;
}

TimedTable open_series_file(const std::string& path, TableOptions options) {
  const hdf5::Reader file(path);
  std::optional<hdf5::Dataset> values = file.dataset("values");
  if (!values) throw InputError("{}: lacks /values; compute it again", path);
  if (file.has("names")) values->array.names = file.strings("names");
  const Timeline time = read_timelines(path).first;
  // Its time is no longer among its columns.
  if (!time.empty() && !options.has_no_time()) options.time_column.clear();
  TimedTable read = blaming(path, [&] {
    return table_of_array(path, std::move(values->array), options, Keeping().most_in_memory);
  });
  TableSource& table = read.table;
  table.time = time.slice({table.first_row, table.first_row + table.rows});
  if (const Record parameters = file.attributes("/parameters"); parameters.contains("samples"))
    table.samples = decoding(path, [&] { return parameters["samples"].get<Index>(); });
  return read;
}

/// Applies the options that hold for every format.
TableSource finished(TimedTable read, const TableOptions& options, bool asks_about_markers) {
  TableSource table = without_markers(std::move(read.table), options.missing_markers);
  if (selects_row(options)) {
    table = table_in_memory({table.load().values}, table.name);
    read.times = {};
  }
  TableSource timed =
      blaming(table.name, [&] { return with_time(table, std::move(read.times), options); });
  // The entries of a covariance matrix may be of any sizes.
  if (!asks_about_markers || table.rows == table.columns ||
      std::ranges::count(options.missing_markers, "none") > 0)
    return timed;
  return deferred(timed, [table, timed, options] {
    if (const std::optional<std::string> doubt = doubt_about_markers(table))
      throw InputError("{}: {}", table.name, options.with_own_flags(*doubt));
    return timed;
  });
}

OpenedTable open_any(const std::string& name, const TableOptions& options, Keeping keeping) {
  const std::string path = file_of_input(name);
  const bool names_dataset = name != path && name != "-";
  const std::string dataset = names_dataset ? name.substr(path.size() + 2) : "";
  const bool is_ours = is_document(path);

  TimedTable read;
  std::string digest;
  if (is_ours && !names_dataset) {
    require_kind(path, verify_document(path).content, kSeriesKind, "ingest");
    read = open_series_file(path, options);
  } else if (names_dataset || hdf5::is_hdf5(path)) {
    read = open_dataset(path, dataset, options, keeping.most_in_memory);
  } else {
    read = open_plain_file(path, options, keeping, digest);
  }
  OpenedTable opened{finished(std::move(read), options, !is_ours), path,
                     [path, digest] { return digest.empty() ? input_digest(path) : digest; },
                     describe(options)};
  if (names_dataset) opened.reading["dataset"] = dataset;
  if (!is_ours) opened.reading["raw"] = true;
  return opened;
}

}  // namespace

TimedTable read_stream(const std::string& name, ByteStream bytes, const TableOptions& options,
                       Index most_in_memory) {
  return blaming(name, [&] {
    if (is_gzip(peek(bytes))) bytes = gunzipped(std::move(bytes));
    const std::string_view first = peek(bytes);
    refuse_other_container(first);
    if (!is_npy(first)) return read_text_table(name, std::move(bytes), options, most_in_memory);
    const auto store = std::make_shared<ByteStore>(most_in_memory);
    for (std::string_view block = bytes(); !block.empty(); block = bytes())
      store->append(std::as_bytes(std::span(block)));
    return table_of_array(name, open_npy(store), options, most_in_memory);
  });
}

std::string file_of_input(const std::string& name) {
  if (name == "-") return std::string(kStandardInput);
  std::error_code absent;
  return std::filesystem::exists(name, absent) ? name : name.substr(0, name.rfind(":/"));
}

OpenedTable open_table(const std::string& name, const TableOptions& options, Keeping keeping) {
  try {
    return open_any(name, options, keeping);
  } catch (const InputError& error) {
    throw InputError("{}", options.with_own_flags(error.what()));
  }
}

TableSource reopen_table(const Input& input) {
  const TableOptions options = to_table_options(input.reading);
  std::string no_digest;
  const auto open = [&] {
    if (input.reading.contains("dataset"))
      return open_dataset(input.path, input.reading["dataset"], options, Keeping().most_in_memory);
    return input.is_raw() ? open_plain_file(input.path, options, {}, no_digest)
                          : open_series_file(input.path, options);
  };
  return finished(open(), options, false);
}

TableSource open_series_values(const std::string& path) {
  return open_series_file(path, {}).table;
}

std::string input_digest(const std::string& path) {
  return is_document(path) ? read_heading(path).digest : sha256_of_file(path);
}

}  // namespace quadrat
