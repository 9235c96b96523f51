#pragma once

#include <functional>
#include <string>

#include "files/files.hpp"
#include "files/series.hpp"
#include "input/frame.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

/// Text and pipes can be read only in order, so what is needed of them later must be kept.
struct Buffering {
  /// The bytes of values, beyond which they go to a temporary file.
  Index memory_limit = Index{64} << 20;
  /// This says whether it will be asked for. It takes half as long as parsing.
  bool digest = false;
};

struct OpenedTable {
  TableView table;
  std::string path;
  /// Gives the file's input_digest(), which may take a pass over all its bytes.
  std::function<std::string()> digest;
  /// This becomes Input::reading.
  Record reading = Record::object();
};

/// Opens a file in any of the formats of docs/input.md, which their content tells apart.
/// The name - is standard input.
OpenedTable open_table(const std::string& name, const TableOptions& options,
                       Buffering buffering = {});

/// Applies the same rules to a table from Python, whose values must outlive the view.
TableView open_frame(const std::string& name, const Frame& frame, const TableOptions& options);

/// Reads text or .npy, plain or under gzip, from bytes that can be read only in order.
TimedTable read_stream(const std::string& name, ByteStream bytes, const TableOptions& options,
                       Index memory_limit);

/// Returns the file that an argument stands for, which may be - or FILE:/DATASET.
std::string file_of_input(const std::string& name);

/// Opens the same table that a result was made from. Takes the file's digest on trust.
TableView reopen_table(const Input& input);

/// Opens a series file. It reads no samples yet, and so takes the digest on trust.
TableView open_series(const std::string& path);

/// Returns the SHA-256 of a file from outside, and of those that belong to it.
std::string raw_digest(const std::string& path);

/// The content digest if the file is ours, else that of its bytes.
std::string input_digest(const std::string& path);

}  // namespace quadrat
