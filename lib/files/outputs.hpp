#pragma once

#include <array>
#include <string>

#include <string_view>
#include <vector>

/// Keeps a tool from replacing a file that it did not write.
namespace quadrat {

/// Tells an earlier output of the same kind from any other file.
struct OutputFormat {
  /// This is the kind of its HDF5 file.
  std::string_view kind;
  /// Judges a text file by its first lines. It is null for an output that is never text.
  bool (*wrote)(std::string_view top) = nullptr;
  /// These are the kinds that the same result has under other options.
  std::array<std::string_view, 2> other_kinds{};
};

struct OutputFile {
  std::string path;
  OutputFormat format;
};

bool is_same_file(const std::string& one, const std::string& other);

/// Refuses an output that cannot be written, is named twice or is one of the inputs. Unless `force`
/// is given, it also refuses one that exists and is no earlier output of its kind.
void check_outputs(const std::vector<OutputFile>& outputs, const std::vector<std::string>& inputs,
                   bool force);

}  // namespace quadrat
