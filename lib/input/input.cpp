#include "input/input.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"
#include "files/hdf5.hpp"
#include "files/sha256.hpp"
#include "input/arrays.hpp"
#include "input/converter.hpp"
#include "input/decoding.hpp"
#include "input/missing_markers.hpp"
#include "input/selection.hpp"
#include "input/text/text_table.hpp"
#include "input/timed_table.hpp"

namespace quadrat {
namespace {

/// These have a name for each of their variables, but are not HDF5.
void refuse_other_file_of_variables(const std::string& path) {
  ByteStream bytes = open_stream(path);
  const std::string_view first = peek(bytes);
  if (first.starts_with("MATLAB 7.3") || hdf5::is_hdf5(path)) return;
  with_error_context(path, [&] { refuse_other_container(first); });
}

TimedTable table_of_dataset(const std::string& name, const hdf5::Reader& file,
                            const hdf5::Dataset& dataset, const TableOptions& options,
                            Index memory_limit) {
  return with_error_context(name, [&] {
    TimedTable read =
        table_of_array(name, options.is_format_1 ? dataset.array : with_conventions(dataset),
                       options, memory_limit);
    const Index first = read.table.first_row;
    if (read.times.values.empty() && !options.has_no_time() && !options.sampling_rate)
      read.times = coordinate_times(file, dataset, {first, first + read.table.rows});
    return read;
  });
}

TimedTable open_dataset(const std::string& path, const std::string& name,
                        const TableOptions& options, Index memory_limit) {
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
  return table_of_dataset(path + ":/" + name, file, *dataset, options, memory_limit);
}

/// Opens text, .npy, or either under gzip. If asked for the digest, takes it in the same pass.
TimedTable open_plain_file(const std::string& path, const TableOptions& options,
                           Buffering buffering, std::string& digest) {
  ByteStream bytes = open_stream(path);
  if (is_npy(peek(bytes)) && std::filesystem::is_regular_file(path)) {
    return with_error_context(path, [&] {
      return table_of_array(path, open_npy(std::make_shared<ByteStore>(path)), options,
                            buffering.memory_limit);
    });
  }
  if (!buffering.digest) return read_stream(path, bytes, options, buffering.memory_limit);
  BackgroundSha256 hash;
  const ByteStream hashed = [&] {
    const std::string_view block = bytes();
    hash.add(block);
    return block;
  };
  TimedTable read = read_stream(path, hashed, options, buffering.memory_limit);
  while (!hashed().empty()) {  // the lines after the chosen rows
  }
  digest = hash.finish();
  return read;
}

/// The temporary file loses its name here, and stays open for as long as the table reads it.
TimedTable open_converted(const std::string& format, const std::string& path,
                          const std::string& dataset, TableOptions options, Index memory_limit) {
  const std::string name = dataset.empty() ? path : path + ":/" + dataset;
  TimedTable read;
  with_converted(format, path, dataset, [&](const std::string& file, const std::string& form) {
    if (form == "text") {
      options.separator = Separator::comma;
      options.encoding.clear();
      // The cells that hold numbers have been written with points.
      if (options.decimal == DecimalMark::comma) options.decimal.reset();
      read = read_stream(name, open_stream(file), options, memory_limit);
    } else if (form == "frame") {
      read = with_error_context(
          name, [&] { return table_of_frame(name, read_frame(file), options, memory_limit); });
    } else {
      const hdf5::Reader converted(file);
      const std::optional<hdf5::Dataset> variable = converted.dataset(form.substr(1));
      if (!variable) throw Error("{}: its reader has failed ({})", path, form);
      read = table_of_dataset(name, converted, *variable, options, memory_limit);
    }
  });
  return read;
}

/// Opens any file that is not a series file of ours, or a dataset in any file.
TimedTable open_raw(const std::string& path, const std::optional<std::string>& dataset,
                    const TableOptions& options, Buffering buffering, std::string& digest) {
  const std::string name = dataset.value_or("");
  if (const auto format = foreign_format(path, name); format && !options.is_format_1)
    return open_converted(*format, path, name, options, buffering.memory_limit);
  return dataset || hdf5::is_hdf5(path) ? open_dataset(path, name, options, buffering.memory_limit)
                                        : open_plain_file(path, options, buffering, digest);
}

TimedTable open_series_file(const std::string& path, TableOptions options) {
  const hdf5::Reader file(path);
  std::optional<hdf5::Dataset> values = file.dataset("values");
  if (!values) throw InputError("{}: lacks /values; compute it again", path);
  if (file.has("names")) values->array.names = file.strings("names");
  const Timeline time = read_timelines(path).first;
  // Its time is no longer among its columns.
  if (!time.empty() && !options.has_no_time()) options.time_column.clear();
  TimedTable read = with_error_context(path, [&] {
    return table_of_array(path, std::move(values->array), options, Buffering().memory_limit);
  });
  TableView& table = read.table;
  table.time = time.slice({table.first_row, table.first_row + table.rows});
  if (const Record parameters = file.attributes("/parameters"); parameters.contains("samples"))
    table.samples = decoding(path, [&] { return parameters["samples"].get<Index>(); });
  return read;
}

/// Applies the options that hold for every format.
TableView finished(TimedTable read, const TableOptions& options, bool asks_about_markers) {
  if (options.is_categorical && !options.resample.empty())
    throw InputError("categories cannot be averaged; leave out --resample");
  TableView table = without_markers(std::move(read.table), options.missing_markers);
  if (selects_row(options)) {
    table = table_in_memory({table.load().values}, table.name);
    read.times = {};
  }
  TableView timed = with_error_context(
      table.name, [&] { return with_time(table, std::move(read.times), options); });
  // The entries of a covariance matrix may be of any sizes.
  if (!asks_about_markers || options.is_categorical || table.rows == table.columns ||
      std::ranges::count(options.missing_markers, "none") > 0)
    return timed;
  return deferred(timed, [table, timed, options] {
    if (const std::optional<std::string> doubt = suspected_marker(table))
      throw InputError("{}: {}", table.name, with_flag_prefix(*doubt, options.prefix));
    return timed;
  });
}

/// Returns the digest of a sound series file, and nothing for a file that is not Quadrat's. The
/// points of a batch mostly read one series, which is checked again only if it has changed.
std::string verified_digest(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return {};
  const auto stamp =
      std::tuple(file.st_dev, file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
  thread_local std::pair<std::remove_const_t<decltype(stamp)>, std::string> last;
  if (last.first == stamp) return last.second;
  if (!is_document(path)) return {};
  const StoredDocument stored = verify_document(path);
  require_kind(path, stored.content, kSeriesKind, "ingest");
  last = {stamp, stored.digest};
  return stored.digest;
}

OpenedTable open_any(const std::string& name, const TableOptions& options, Buffering buffering) {
  const std::string path = file_of_input(name);
  const bool names_dataset = name != path && name != "-";
  const std::string dataset = names_dataset ? name.substr(path.size() + 2) : "";
  std::string digest = names_dataset ? "" : verified_digest(path);
  const bool is_ours = names_dataset ? is_document(path) : !digest.empty();

  TimedTable read = is_ours && !names_dataset
                        ? open_series_file(path, options)
                        : open_raw(path, names_dataset ? std::optional(dataset) : std::nullopt,
                                   options, buffering, digest);
  OpenedTable opened{finished(std::move(read), options, !is_ours), path,
                     [path, digest] { return digest.empty() ? input_digest(path) : digest; },
                     options.describe()};
  opened.table.flag_prefix = options.prefix;
  if (names_dataset) opened.reading["dataset"] = dataset;
  if (!is_ours) opened.reading["raw"] = true;
  return opened;
}

}  // namespace

TimedTable read_stream(const std::string& name, ByteStream bytes, const TableOptions& options,
                       Index memory_limit) {
  return with_error_context(name, [&] {
    if (is_gzip(peek(bytes))) bytes = gunzipped(std::move(bytes));
    const std::string_view first = peek(bytes);
    refuse_other_container(first);
    if (!is_npy(first)) return read_text_table(name, std::move(bytes), options, memory_limit);
    const auto store = std::make_shared<ByteStore>(memory_limit);
    for (std::string_view block = bytes(); !block.empty(); block = bytes())
      store->append(std::as_bytes(std::span(block)));
    return table_of_array(name, open_npy(store), options, memory_limit);
  });
}

std::string file_of_input(const std::string& name) {
  if (name == "-") return std::string(kStandardInput);
  std::error_code absent;
  return std::filesystem::exists(name, absent) ? name : name.substr(0, name.rfind(":/"));
}

OpenedTable open_table(const std::string& name, const TableOptions& options, Buffering buffering) {
  try {
    return open_any(name, options, buffering);
  } catch (const InputError& error) {
    throw InputError("{}", with_flag_prefix(error.what(), options.prefix));
  }
}

TableView open_frame(const std::string& name, const Frame& frame, const TableOptions& options) {
  try {
    const auto select = [&] {
      return table_of_frame(name, frame, options, std::numeric_limits<Index>::max());
    };
    TableView table = finished(with_error_context(name, select), options, true);
    table.flag_prefix = options.prefix;
    return table;
  } catch (const InputError& error) {
    throw InputError("{}", with_flag_prefix(error.what(), options.prefix));
  }
}

TableView reopen_table(const Input& input) {
  if (input.is_copied()) return table_of_arrays(read_copy(input), input.path);
  // Nothing is stored for a series file that was read whole.
  const auto options =
      from_record<TableOptions>(input.reading, {.all_columns = input.reading.empty()});
  if (options.end_row && options.end_row <= options.first_row)
    throw InputError("its rows are out of range");
  std::string no_digest;
  std::optional<std::string> dataset;
  if (input.reading.contains("dataset")) dataset = input.reading["dataset"].get<std::string>();
  return finished(input.is_raw() || dataset ? open_raw(input.path, dataset, options, {}, no_digest)
                                            : open_series_file(input.path, options),
                  options, false);
}

TableView open_series(const std::string& path) {
  const StoredDocument stored = read_description(path);
  require_kind(path, stored.content, kSeriesKind, "ingest");
  const auto count = [&](const char* key) {
    return decoding(path, [&] { return stored.content.summary.at(key).get<Index>(); });
  };
  TableView series = open_series_file(path, {.all_columns = true}).table;
  series.digest = stored.digest;
  series.missing = count("missing");
  return series;
}

std::string raw_digest(const std::string& path) {
  return sha256_of_files(files_of_record(path));
}

std::string input_digest(const std::string& path) {
  return is_document(path) ? read_heading(path).digest : raw_digest(path);
}

}  // namespace quadrat
