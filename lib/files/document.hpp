#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/array.hpp"
#include "core/base/error.hpp"
#include "core/base/record.hpp"
#include "core/series/timeline.hpp"

namespace quadrat {

/// The version of the layouts in docs/files.md. Files of any earlier version must stay readable.
inline constexpr Index kFormatVersion = 2;

/// The content of one of our HDF5 files: all that its digest covers. Nothing in it may depend on
/// when, where or how it was computed.
struct Document {
  std::string kind;
  Record parameters = Record::object();
  Record summary = Record::object();
  Arrays arrays;
  /// This takes the place of any arrays: /values, for a series on its way to a file.
  std::optional<StreamedMatrix> values;

  template <class Element>
  [[nodiscard]] const std::vector<Element>& values_of(const std::string& name) const {
    return std::get<std::vector<Element>>(arrays.at(name).values);
  }

  /// Checks a dataset's type and shape. An extent of -1 is free.
  template <class Element>
  void require(const std::string& name, const std::vector<Index>& shape) const {
    if (!std::holds_alternative<std::vector<Element>>(array_of_shape(name, shape).values))
      throw InputError("/{} has the wrong element type", name);
  }

  /// Moves a dataset's values out, after that check.
  template <class Element>
  std::vector<Element> take(const std::string& name, const std::vector<Index>& shape) {
    require<Element>(name, shape);
    return std::get<std::vector<Element>>(std::move(arrays.at(name).values));
  }

 private:
  [[nodiscard]] const Array& array_of_shape(const std::string& name,
                                            const std::vector<Index>& shape) const;
};

/// Returns its parameters, and for those that a file of format 1 leaves out, the values that they
/// had in Quadrat 0.1. So a default can change without changing what a stored file means.
Record parameters_of(const Document& document);

/// Files hold a timeline as the datasets time, time_jumps and time_unit, after a prefix.
void store_timeline(const Timeline& time, const std::string& prefix, Arrays& arrays);
void store_timelines(const Timelines& times, Arrays& arrays);
Timelines take_timelines(Arrays& arrays);

/// Returns the SHA-256 of the content, as docs/files.md defines it.
std::string content_digest(const Document& document);

/// A file that a result was made from: the content digest if it is ours, else that of its bytes.
struct Input {
  /// Returns whether it is data from outside, and no file of ours.
  [[nodiscard]] bool is_raw() const { return reading.contains("raw"); }
  [[nodiscard]] bool is_copied() const { return reading.contains("copy"); }

  std::string path;
  std::string digest;
  /// This is what was taken from it and how. Empty for a whole file of ours.
  Record reading = Record::object();
  /// Data from memory has no file, so the result keeps a copy for an audit. Reading a file's
  /// provenance leaves this empty, and gives that file as the path.
  Arrays copy;
};

/// This is the path of an input that Python has handed over.
inline constexpr std::string_view kInMemory = "(in memory)";

/// Reads the copy that a file keeps of an input. Refuses one that does not match its digest.
Arrays read_copy(const Input& input);

/// Says how a file came about.
struct Provenance {
  Record facts = Record::object();
  Record seconds = Record::object();
  /// In memory the paths are as the process opens them; in the file, relative to its folder.
  std::vector<Input> inputs;
};

struct StoredDocument {
  Document content;
  std::string digest;
  Provenance provenance;
  Index format_version = kFormatVersion;
};

/// The working folder of the command that made the file at `path`, if the two have moved together.
std::string working_folder(const std::string& path, const Provenance& provenance);

/// Returns the content digest. Asks for the provenance once the content is written, so that its
/// times include the writing.
std::string write_document(const std::string& path, const Document& content,
                           const std::function<Provenance()>& describe);

/// Reads only the kind, the digest and the parameters.
StoredDocument read_heading(const std::string& path);

/// Reads all but the datasets, and so cannot check the digest.
StoredDocument read_description(const std::string& path);

/// Does the same, but checks the digest, in little memory. The arrays have a shape and no values.
StoredDocument verify_document(const std::string& path);

/// Reads all but the provenance. Refuses a file that is foreign, newer than this program, or does
/// not match its digest.
StoredDocument read_document(const std::string& path);

/// Reads only the times of its series, and so cannot check the digest.
Timelines read_timelines(const std::string& path);

/// Returns whether the file is HDF5 and claims to be one of ours.
bool is_document(const std::string& path);

/// Refuses a file of another kind, and names the tool that makes the right one.
void require_kind(const std::string& path, const Document& document, std::string_view kind,
                  std::string_view made_by);

/// Calls `decode`, and blames the file if its content lacks what its kind promises.
template <class Decode>
auto decoding(const std::string& path, const Decode& decode) {
  const auto blame = [&](const std::exception& error) {
    return InputError("{}: does not have the layout of its kind ({}); compute it again", path,
                      error.what());
  };
  try {
    return decode();
  } catch (const InputError& error) {
    throw blame(error);
  } catch (const Record::exception& error) {
    throw blame(error);
  }
}

}  // namespace quadrat
