#include "files/document.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <filesystem>

#include "files/hdf5.hpp"
#include "files/sha256.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "digests are of little-endian bytes");

constexpr std::string_view kFormat = "quadrat";

/// The line that describes an item of the content, and so fixes the length of its bytes.
template <class Element>
void announce(Sha256& hash, std::string_view name, const std::vector<Index>& shape) {
  std::string_view type = "uint8";
  if (std::is_same_v<Element, double>) type = "float64";
  if (std::is_same_v<Element, Index>) type = "int64";
  if (std::is_same_v<Element, char>) type = "text";
  if (std::is_same_v<Element, std::string>) type = "texts";
  hash.add(fmt::format("{} {} [{}]\n", name, type, fmt::join(shape, ",")));
}

template <class Element>
void add_values(Sha256& hash, std::span<const Element> values) {
  hash.add(std::as_bytes(values));
}

void add_values(Sha256& hash, std::span<const std::string> texts) {
  for (const std::string& text : texts) hash.add(text + '\0');
}

template <class Element>
void add_item(Sha256& hash, std::string_view name, const std::vector<Index>& shape,
              std::span<const Element> values) {
  announce<Element>(hash, name, shape);
  add_values(hash, values);
}

void add_record(Sha256& hash, std::string_view group, const Record& record) {
  const std::map<std::string, Record> sorted = record;
  for (const auto& [key, value] : sorted) {
    const std::string name = fmt::format("{}/{}", group, key);
    if (value.is_number_integer()) {
      add_item<Index>(hash, name, {}, std::array{value.get<Index>()});
    } else if (value.is_number()) {
      add_item<double>(hash, name, {}, std::array{value.get<double>()});
    } else {
      const auto text = value.get<std::string>();
      add_item<char>(hash, name, {std::ssize(text)}, text);
    }
  }
}

/// All of the content but the bytes of streamed values.
Sha256 hash_of(const Document& document) {
  Sha256 hash;
  hash.add(document.kind + "\n");
  add_record(hash, "parameters", document.parameters);
  add_record(hash, "summary", document.summary);
  for (const auto& entry : document.arrays) {
    std::visit(
        [&](const auto& values) {
          add_item(hash, entry.first, entry.second.shape, std::span(values));
        },
        entry.second.values);
  }
  if (document.values)
    announce<double>(hash, "values", {document.values->rows, document.values->columns});
  return hash;
}

void add_dataset(Sha256& hash, const hdf5::Reader& file, const std::string& name,
                 const std::vector<Index>& shape) {
  const Index rows = shape.empty() ? 1 : shape[0];
  const Index step = rows_per_piece(shape.size() < 2 ? 1 : shape[1]);
  Index row = 0;
  do {
    const Array piece = file.array(name, Range{row, std::min(row + step, rows)});
    std::visit(
        [&]<class Element>(const std::vector<Element>& values) {
          if (row == 0) announce<Element>(hash, name, shape);
          add_values(hash, std::span(values));
        },
        piece.values);
    row += piece.shape.empty() ? 1 : piece.shape[0];
  } while (row < rows);
}

/// A damaged shape would else take hours to hash, or all memory to read.
void require_plausible_shapes(const hdf5::Reader& file, const std::string& path) {
  constexpr double kBestCompression = 1032;  // of deflate
  const double most = kBestCompression * static_cast<double>(fs::file_size(path));
  for (const std::string& name : file.datasets()) {
    double elements = 1;
    for (const Index extent : file.shape(name)) elements *= static_cast<double>(extent);
    if (elements > most)
      throw InputError("{}: is too small for its /{}, so it is damaged; compute it again", path,
                       name);
  }
}

std::vector<std::string> content_datasets(const hdf5::Reader& file) {
  std::vector<std::string> names = file.datasets();
  std::erase_if(names, [](const std::string& name) { return name.starts_with("provenance/"); });
  std::ranges::sort(names);
  return names;
}

void require_digest(const std::string& path, const StoredDocument& stored,
                    const std::string& found) {
  if (found == stored.digest) return;
  throw InputError(
      "{}: its content does not match its digest, so it was changed or damaged; compute it again",
      path);
}

fs::path folder_of(const std::string& path) {
  return fs::weakly_canonical(fs::absolute(path)).parent_path();
}

std::string stored_path(const std::string& path, const fs::path& folder) {
  if (path == kInMemory) return path;
  // Under the name of a pipe, a later reader would find other bytes, or wait for ever.
  return fs::is_regular_file(path) ? fs::canonical(path).lexically_proximate(folder).string()
                                   : "(a pipe)";
}

bool is_ours(const Record& root) {
  return root.contains("format") && root["format"] == kFormat;
}

std::string group_of_copy(const Input& input) {
  return fmt::format("provenance/copy_{}", input.reading.at("copy").get<Index>());
}

std::string digest_of_copy(const Arrays& copy) {
  return content_digest({.kind = "series", .arrays = copy});
}

void write_copy(hdf5::Writer& file, const Input& input) {
  const std::string group = '/' + group_of_copy(input);
  file.attributes(group, Record::object());
  for (const auto& [name, array] : input.copy) file.array(fmt::format("{}/{}", group, name), array);
}

std::vector<Input> read_inputs(const hdf5::Reader& file, const std::string& own_path,
                               const fs::path& first_folder) {
  const fs::path folder = folder_of(own_path);
  const std::vector<std::string> paths = file.strings("/provenance/input_paths");
  const std::vector<std::string> digests = file.strings("/provenance/input_digests");
  const std::vector<std::string> readings = file.has("/provenance/input_readings")
                                                ? file.strings("/provenance/input_readings")
                                                : std::vector<std::string>(paths.size(), "{}");
  if (digests.size() != paths.size() || readings.size() != paths.size())
    throw InputError("its inputs are not listed in full");
  const fs::path here = fs::current_path();
  std::vector<Input> inputs;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const fs::path path = (folder / paths[i]).lexically_normal().lexically_proximate(here);
    Input& input = inputs.emplace_back(Input{path, digests[i], Record::parse(readings[i])});
    if (paths[i] == kInMemory) {
      input.path = input.is_copied() ? own_path : paths[i];
      continue;
    }
    std::error_code absent;
    // An exported folder keeps what lay outside it by digest, two levels above the files using it.
    const fs::path exported = folder / "../../inputs" / input.digest / path.filename();
    if (fs::exists(exported, absent))
      input.path = exported.lexically_normal().lexically_proximate(here);
    if (!input.is_raw() || fs::exists(input.path)) continue;
    // Results are often moved without their raw data.
    const fs::path left_behind = (first_folder / paths[i]).lexically_normal();
    if (fs::exists(left_behind, absent)) input.path = left_behind;
  }
  return inputs;
}

StoredDocument heading_of(const hdf5::Reader& file, const std::string& path) {
  const Record root = file.attributes("/");
  if (!is_ours(root)) {
    throw InputError(
        "{0}: was not written by Quadrat; name a dataset in it, as in 'quadrat ingest "
        "{0}:/DATASET'",
        path);
  }
  StoredDocument stored;
  const auto version = decoding(path, [&] {
    root.at("kind").get_to(stored.content.kind);
    root.at("digest").get_to(stored.digest);
    return root.at("format_version").get<Index>();
  });
  if (version > kFormatVersion) {
    throw InputError("{}: has format version {}, and this Quadrat reads up to {}; upgrade it", path,
                     version, kFormatVersion);
  }
  stored.format_version = version;
  stored.content.parameters = file.attributes("/parameters");
  return stored;
}

StoredDocument description_of(const hdf5::Reader& file, const std::string& path) {
  StoredDocument stored = heading_of(file, path);
  require_plausible_shapes(file, path);
  stored.content.summary = file.attributes("/summary");
  stored.provenance.facts = file.attributes("/provenance");
  stored.provenance.seconds = file.attributes("/provenance/seconds");
  stored.provenance.inputs = decoding(
      path, [&] { return read_inputs(file, path, stored.provenance.facts.value("folder", "")); });
  for (Input& input : stored.provenance.inputs) {
    if (stored.format_version == 1 && !input.reading.empty()) input.reading["format_1"] = true;
  }
  return stored;
}

}  // namespace

const Array& Document::array_of_shape(const std::string& name,
                                      const std::vector<Index>& shape) const {
  const auto entry = arrays.find(name);
  if (entry == arrays.end()) throw InputError("/{} is absent", name);
  const auto fits = [](Index found, Index wanted) { return wanted == -1 || found == wanted; };
  if (!std::ranges::equal(entry->second.shape, shape, fits)) {
    throw InputError("/{} has shape [{}], not [{}]", name, fmt::join(entry->second.shape, ", "),
                     fmt::join(shape, ", "));
  }
  return entry->second;
}

std::string content_digest(const Document& document) {
  Sha256 hash = hash_of(document);
  if (document.values)
    document.values->write_to([&](std::span<const double> rows) { hash.add(std::as_bytes(rows)); });
  return hash.finish();
}

std::string write_document(const std::string& path, const Document& content,
                           const std::function<Provenance()>& describe) {
  std::string digest;
  hdf5::write_file(path, [&](hdf5::Writer& file) {
    file.attributes("/parameters", content.parameters);
    file.attributes("/summary", content.summary);
    for (const auto& [name, array] : content.arrays) file.array(name, array);
    Sha256 hash = hash_of(content);
    if (content.values) {
      const auto write_and_hash = [&](const ValueSink& write) {
        content.values->write_to([&](std::span<const double> rows) {
          hash.add(std::as_bytes(rows));
          write(rows);
        });
      };
      file.array("values",
                 StreamedMatrix{content.values->rows, content.values->columns, write_and_hash});
    }
    digest = hash.finish();
    file.attributes("/", {{"format", kFormat},
                          {"format_version", kFormatVersion},
                          {"kind", content.kind},
                          {"digest", digest}});

    Provenance provenance = describe();
    // Relative paths keep the lineage whole when a results folder moves.
    const fs::path folder = folder_of(path);
    std::vector<std::string> paths;
    std::vector<std::string> digests;
    std::vector<std::string> readings;
    for (const Input& input : provenance.inputs) {
      paths.push_back(stored_path(input.path, folder));
      digests.push_back(input.is_copied() ? digest_of_copy(input.copy) : input.digest);
      readings.push_back(to_json(input.reading));
    }
    provenance.facts.update(
        {{"folder", folder.string()},
         {"directory", fs::current_path().lexically_proximate(folder).string()}});
    file.attributes("/provenance", provenance.facts);
    file.attributes("/provenance/seconds", provenance.seconds);
    file.strings("/provenance/input_paths", paths);
    file.strings("/provenance/input_digests", digests);
    file.strings("/provenance/input_readings", readings);
    for (const Input& input : provenance.inputs) {
      if (input.is_copied()) write_copy(file, input);
    }
  });
  return digest;
}

Arrays read_copy(const Input& input) {
  const hdf5::Reader file(input.path);
  const std::string group = group_of_copy(input);
  Arrays copy;
  for (const std::string& dataset : file.datasets()) {
    if (dataset.starts_with(group + '/'))
      copy[dataset.substr(group.size() + 1)] = file.array(dataset);
  }
  if (digest_of_copy(copy) != input.digest)
    throw InputError("{}: its copy of the data was changed or damaged", input.path);
  return copy;
}

std::string working_folder(const std::string& path, const Provenance& provenance) {
  return fs::proximate(folder_of(path) / provenance.facts.value("directory", "."));
}

StoredDocument read_heading(const std::string& path) {
  return heading_of(hdf5::Reader(path), path);
}

StoredDocument read_description(const std::string& path) {
  return description_of(hdf5::Reader(path), path);
}

StoredDocument verify_document(const std::string& path) {
  const hdf5::Reader file(path);
  StoredDocument stored = description_of(file, path);
  Sha256 hash = hash_of(stored.content);
  for (const std::string& name : content_datasets(file)) {
    stored.content.arrays[name].shape = file.shape(name);
    add_dataset(hash, file, name, stored.content.arrays[name].shape);
  }
  require_digest(path, stored, hash.finish());
  return stored;
}

StoredDocument read_document(const std::string& path) {
  const hdf5::Reader file(path);
  StoredDocument stored = heading_of(file, path);
  require_plausible_shapes(file, path);
  stored.content.summary = file.attributes("/summary");
  for (const std::string& name : content_datasets(file))
    stored.content.arrays[name] = file.array(name);
  require_digest(path, stored, content_digest(stored.content));
  return stored;
}

Timelines read_timelines(const std::string& path) {
  const hdf5::Reader file(path);
  Arrays arrays;
  for (const std::string prefix : {"time", "second_time"}) {
    if (!file.has(prefix)) continue;
    require_plausible_shapes(file, path);
    for (const std::string& name : {prefix, prefix + "_jumps", prefix + "_unit"})
      arrays[name] = file.array(name);
  }
  return decoding(path, [&] { return take_timelines(arrays); });
}

bool is_document(const std::string& path) {
  return hdf5::is_hdf5(path) && is_ours(hdf5::Reader(path).attributes("/"));
}

void require_kind(const std::string& path, const Document& document, std::string_view kind,
                  std::string_view made_by) {
  if (document.kind == kind) return;
  throw InputError("{}: is of kind '{}', not '{}'; give a file from 'quadrat {}'", path,
                   document.kind, kind, made_by);
}

}  // namespace quadrat
