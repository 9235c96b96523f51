#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/document.hpp"
#include "io/files.hpp"
#include "io/table.hpp"

namespace quadrat {

inline constexpr std::string_view kSeriesKind = "series";

/// Text and pipes can be read only in order, so what is needed of them later must be kept.
struct Keeping {
  /// The bytes of values, beyond which they go to a temporary file.
  Index most_in_memory = Index{64} << 20;
  /// Whether it will be asked for. It takes half as long as parsing.
  bool digest = false;
};

struct OpenedTable {
  TableSource table;
  std::string path;
  /// Gives the file's input_digest(), which may take a pass over all its bytes.
  std::function<std::string()> digest;
  /// As Input::reading.
  Record reading = Record::object();
};

/// Opens text, .npy, FILE.h5:/dataset or one of our series files, told apart by their content.
/// The name - is standard input.
OpenedTable open_table(const std::string& name, const TableOptions& options, Keeping keeping = {});

/// Reads text or .npy, plain or under gzip, from bytes that can be read only in order.
TimedTable read_stream(const std::string& name, ByteStream bytes, const TableOptions& options,
                       Index most_in_memory);

/// Returns the file that an argument stands for, which may be - or FILE:/DATASET.
std::string file_of_input(const std::string& name);

/// The same table that a result was made from. Takes the file's digest on trust.
TableSource reopen_table(const Input& input);

/// Reads /values of a series file, and takes its digest on trust.
TableSource open_series_values(const std::string& path);

/// The content digest if the file is ours, else that of its bytes.
std::string input_digest(const std::string& path);

}  // namespace quadrat
