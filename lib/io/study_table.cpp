#include "io/study_table.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/files.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

/// The cells of the next row, as RFC 4180 has them. Moves `text` and `line` on.
std::vector<std::string> take_row(std::string_view& text, Index& line) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n') ++line;
    if (c == '"') {
      if (!is_quoted && i > 0 && text[i - 1] == '"') cells.back() += c;
      is_quoted = !is_quoted;
    } else if (is_quoted || (c != ',' && c != '\n' && c != '\r')) {
      cells.back() += c;
    } else if (c == ',') {
      cells.emplace_back();
    } else if (c == '\n') {
      text.remove_prefix(i + 1);
      return cells;
    }
  }
  throw InputError("line {} breaks off", line);
}

Record value_of_cell(const std::string& column, const std::string& cell) {
  if (column == "digest" || column == "case" || column == "input") return cell;
  if (const std::optional<Index> whole = parse_integer(cell)) return *whole;
  if (const std::optional<double> real = parse_real(cell)) return *real;
  return cell;
}

StudyTable parse_table(std::string_view text, const fs::path& path) {
  Index line = 1;
  const std::vector<std::string> columns = take_row(text, line);
  const auto status = std::ranges::find(columns, "status");
  if (status == columns.end()) throw InputError("is no table of a study");
  StudyTable table{path.stem(), path, {columns.begin(), status}};
  while (!text.empty()) {
    StudyTable::Row& row = table.rows.emplace_back(StudyTable::Row{line, Record::object()});
    const std::vector<std::string> cells = take_row(text, line);
    if (cells.size() != columns.size())
      throw InputError("line {} has {} cells, not {}", row.line, cells.size(), columns.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].empty()) row.cells[columns[i]] = value_of_cell(columns[i], cells[i]);
    }
  }
  return table;
}

}  // namespace

std::string StudyTable::file_of(const Row& row) const {
  const Record file = row.cells.value("file", Record());
  if (!file.is_string() || !file.get<std::string>().ends_with(".h5")) return "";
  return (fs::path(path).parent_path().parent_path() / file.get<std::string>()).lexically_normal();
}

std::vector<std::string> study_tables_in(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(fs::path(folder) / "tables", absent)) {
    if (entry.path().extension() == ".csv") paths.push_back(entry.path().lexically_normal());
  }
  std::ranges::sort(paths);
  return paths;
}

StudyTable read_study_table(const std::string& path) {
  const std::string content = read_file(path);
  return blaming(path, [&] { return parse_table(content, path); });
}

}  // namespace quadrat
