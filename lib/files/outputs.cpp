#include "files/outputs.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "files/document.hpp"
#include "files/files.hpp"
#include "files/hdf5.hpp"
#include "files/lineage.hpp"

namespace quadrat {
namespace {

bool is_earlier_output(const OutputFile& output) {
  try {
    if (hdf5::is_hdf5(output.path)) {
      const std::string kind = read_heading(output.path).content.kind;
      return kind == output.format.kind || std::ranges::count(output.format.other_kinds, kind) > 0;
    }
  } catch (const InputError&) {
    return false;  // another program's, or too damaged to tell
  }
  constexpr std::size_t kHoldsTwoLines = std::size_t{1} << 20;
  std::string top(kHoldsTwoLines, ' ');
  std::ifstream file(output.path, std::ios::binary);
  top.resize(file.read(top.data(), std::ssize(top)).gcount());
  return output.format.wrote != nullptr && output.format.wrote(top);
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code no_such_file;
  return std::filesystem::equivalent(one, other, no_such_file);
}

void check_outputs(const std::vector<OutputFile>& outputs, const std::vector<std::string>& inputs,
                   bool force) {
  for (const OutputFile& output : outputs) {
    const std::string& path = output.path;
    require_writable(path);
    for (const OutputFile* other = outputs.data(); other != &output; ++other) {
      if (identity_of(other->path) == identity_of(path))
        throw InputError("{}: is named for two outputs; choose another name", path);
    }
    for (const std::string& input : inputs) {
      if (is_same_file(input, path))
        throw InputError("{}: is an input, and the result would replace it; choose another name",
                         path);
    }
    if (force || !std::filesystem::exists(path) || std::filesystem::is_empty(path) ||
        is_earlier_output(output))
      continue;
    throw InputError(
        "{}: exists, and is no earlier result of this kind; choose another name, or give --force "
        "to replace it",
        path);
  }
}

}  // namespace quadrat
