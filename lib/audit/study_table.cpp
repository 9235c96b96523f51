#include "audit/study_table.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "files/files.hpp"
#include "files/sha256.hpp"
#include "input/text/cells.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

/// Returns the cells of the next row with all their spaces, and moves `text` and `line` on.
std::vector<std::string> take_row(std::string_view& text, Index& line) {
  std::vector<std::string> cells;
  for (char after = ','; after == ',';) {
    const std::size_t end = cell_end(text, ",\r\n");
    if (end == text.size()) throw InputError("line {} breaks off", line);
    cells.push_back(
        unescaped(text.starts_with('"') ? text.substr(1, end - 2) : text.substr(0, end)));
    after = text[end];
    line += std::ranges::count(cells.back(), '\n') + (after == ',' ? 0 : 1);
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return cells;
}

/// python/quadrat/base/csv_cells.py puts an apostrophe before what a spreadsheet would run as a
/// formula.
std::string unguarded(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return cell.substr(
      first > 0 && first != kNotFound && first == cell.find_first_of("=+-@\t\r") ? 1 : 0);
}

Record value_of_cell(const std::string& column, const std::string& cell) {
  if (column == "digest" || column == "case" || column == "input") return cell;
  if (cell == "True" || cell == "False") return cell == "True" ? 1 : 0;
  if (const std::optional<Index> whole = parse_integer(cell)) return *whole;
  if (const std::optional<double> real = parse_real(cell)) return *real;
  return cell;
}

std::string digest_of_row(const std::vector<std::string>& cells) {
  Sha256 hash;
  for (const std::string& cell : cells) hash.add(cell + '\0');
  return hash.finish();
}

bool has_our_header(const fs::path& path) {
  std::string header;
  std::getline(std::ifstream(path), header);
  return (',' + header).find(",status,origin") != kNotFound;
}

bool is_manifest(const std::string& path) {
  if (!fs::is_regular_file(path)) return false;
  const Record content = Record::parse(read_file(path), nullptr, false);
  return content.is_object() && content.value("format", Record()) == "quadrat";
}

StudyTable parse_table(std::string_view text, const fs::path& path) {
  Index line = 1;
  const std::vector<std::string> columns = take_row(text, line);
  const auto status = std::ranges::find(columns, "status");
  if (status == columns.end()) throw InputError("is no table of a study");
  StudyTable table{path.stem(), path, {columns.begin(), status}};
  std::multiset<std::string> digests{digest_of_row(columns)};
  while (!text.empty()) {
    StudyTable::Row& row = table.rows.emplace_back(StudyTable::Row{line, Record::object()});
    const std::vector<std::string> cells = take_row(text, line);
    if (cells.size() != columns.size())
      throw InputError("line {} has {} cells, not {}", row.line, cells.size(), columns.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].empty()) row.cells[columns[i]] = value_of_cell(columns[i], unguarded(cells[i]));
    }
    digests.insert(digest_of_row(cells));
  }
  table.digest = digest_of_row({digests.begin(), digests.end()});
  return table;
}

}  // namespace

std::string StudyTable::file_of(const Row& row) const {
  const Record file = row.cells.value("file", Record());
  if (!file.is_string() || !file.get<std::string>().ends_with(".h5")) return "";
  return (fs::path(path).parent_path().parent_path() / file.get<std::string>()).lexically_normal();
}

StudyFiles::StudyFiles(const std::string& table) {
  const fs::path folder = fs::path(table).parent_path().parent_path();
  const std::string name = fs::path(table).stem();
  copy = folder / "studies" / (name + ".yaml");
  manifest = folder / "studies" / (name + ".json");
  outline = folder / "work/studies" / (name + ".json");
  comparison = folder / "tables/comparisons" / (name + ".csv");
}

std::vector<std::string> study_tables_in(const std::string& folder) {
  const fs::path tables = fs::path(folder) / "tables";
  const fs::path studies = fs::path(folder) / "studies";
  std::set<std::string> paths;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(studies, absent)) {
    if (entry.path().extension() == ".json" && is_manifest(entry.path()))
      paths.insert((tables / (entry.path().stem().string() + ".csv")).lexically_normal());
  }
  for (const auto& entry : fs::directory_iterator(tables, absent)) {
    const StudyFiles files(entry.path());
    // A user's copy of a table has our header too, but no study beside it.
    const bool has_study =
        fs::exists(files.copy) || fs::exists(files.outline) || !fs::exists(studies);
    if (entry.path().extension() == ".csv" && has_study && has_our_header(entry.path()))
      paths.insert(entry.path().lexically_normal());
  }
  return {paths.begin(), paths.end()};
}

Record as_cell(const std::string& column, const Record& value) {
  if (value.is_boolean()) return value == true ? 1 : 0;
  return value.is_string() ? value_of_cell(column, value) : value;
}

StudyTable read_study_table(const std::string& path) {
  const std::string content = read_file(path);
  return with_error_context(path, [&] { return parse_table(content, path); });
}

}  // namespace quadrat
