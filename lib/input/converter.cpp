#include "input/converter.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"
#include "files/files.hpp"
#include "files/hdf5.hpp"
#include "files/installation.hpp"
#include "files/outputs.hpp"
#include "files/subprocess.hpp"
#include "input/decoding.hpp"

namespace quadrat {
namespace {

std::optional<std::filesystem::path> wfdb_header_of(std::filesystem::path path) {
  const bool may_be_wfdb = path.extension() == ".hea" || path.extension() == ".dat";
  std::error_code absent;
  if (!may_be_wfdb || !is_regular_file(path.replace_extension(".hea"), absent)) return std::nullopt;
  return path;
}

/// After the record's own line, each begins with the name of a signal file or of a segment.
void add_record(const std::filesystem::path& header, std::vector<std::string>& files) {
  files.push_back(header);
  std::ifstream lines(header);
  bool is_first = true;
  for (std::string line; std::getline(lines, line);) {
    std::string name;
    std::istringstream(line) >> name;
    if (name.empty() || name[0] == '#' || std::exchange(is_first, false)) continue;
    const bool is_segment = name.find('.') == std::string::npos;
    const std::filesystem::path file =
        header.parent_path() / std::filesystem::path(is_segment ? name + ".hea" : name).filename();
    if (!is_regular_file(file) || std::ranges::count(files, file.string()) > 0) continue;
    is_segment ? add_record(file, files) : files.push_back(file);
  }
}

}  // namespace

std::optional<std::string> foreign_format(const std::string& path, const std::string& dataset) {
  if (!std::filesystem::is_regular_file(path)) return std::nullopt;
  if (files_of_record(path).size() > 1) return "wfdb";
  if (hdf5::is_hdf5(path)) {
    const hdf5::Reader file(path);
    const bool is_table =
        file.attributes("/").contains("PYTABLES_FORMAT_VERSION") && !file.dataset(dataset);
    return is_table ? std::optional("pandas") : std::nullopt;
  }
  ByteStream bytes = open_stream(path);
  const std::string_view format = format_to_convert(peek(bytes));
  return format.empty() ? std::nullopt : std::optional(std::string(format));
}

std::vector<std::string> files_of_record(const std::string& path) {
  const std::optional<std::filesystem::path> header = wfdb_header_of(path);
  if (!header) return {path};
  std::vector<std::string> files;
  add_record(*header, files);
  const auto is_it = [&](const std::string& file) { return is_same_file(file, path); };
  return std::ranges::any_of(files, is_it) ? files : std::vector{path};
}

void with_converted(
    const std::string& format, const std::string& path, const std::string& dataset,
    const std::function<void(const std::string& file, const std::string& form)>& read) {
  with_temporary_file(std::filesystem::temp_directory_path() / "", [&](const std::string& file) {
    const PythonPackage& package = python_package();
    const ProgramOutput said =
        run_program({package.interpreter, package.folder / "formats", format, path, dataset, file});
    if (said.status == 2) throw InputError("{}", said.last_line);
    if (said.status != 0)
      throw Error("{}: its reader has failed ({}); check the file", path, said.last_line);
    read(file, said.last_line);
  });
}

}  // namespace quadrat
