#include "io/render.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace quadrat {
namespace {

bool is_undefined(const Record& value) {
  return value.is_number_float() && !std::isfinite(value.get<double>());
}

std::string readable(const Record& value) {
  if (is_undefined(value)) return "undefined";
  if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
  return one_line(value.is_string() ? value.get<std::string>() : to_json(value));
}

bool is_table(const Record& value) {
  return value.is_array() && !value.empty() && value[0].is_object();
}

std::string render_table(const Record& rows, int indent) {
  std::vector<std::string> lines(rows.size() + 1, std::string(indent, ' '));
  for (const auto& column : rows[0].items()) {
    std::vector<std::string> cells{column.key()};
    for (const Record& row : rows) cells.push_back(readable(row[column.key()]));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < cells.size(); ++i)
      lines[i] += fmt::format("  {:>{}}", cells[i], width);
  }
  const std::string text = fmt::to_string(fmt::join(lines, "\n"));
  return text + '\n';
}

}  // namespace

std::string render_text(const Record& record, int indent) {
  std::size_t width = 0;
  for (const auto& entry : record.items()) {
    if (!entry.value().is_object()) width = std::max(width, entry.key().size());
  }
  std::string text;
  for (const auto& [key, value] : record.items()) {
    if (is_table(value)) {
      text += fmt::format("{:{}}{}\n{}", "", indent, one_line(key), render_table(value, indent));
    } else if (!value.is_object()) {
      text += fmt::format("{:{}}{:{}}  {}\n", "", indent, one_line(key), width, readable(value));
    } else if (!value.empty()) {
      text += fmt::format("{:{}}{}\n{}", "", indent, one_line(key), render_text(value, indent + 2));
    }
  }
  return text;
}

std::string csv_cell(std::string_view text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_real(text);
  std::string cell = is_formula ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string render_csv(const Record& record) {
  const Record rows = record.is_array() ? record : Record::array({record});
  std::vector<std::string> cells;
  for (const auto& entry : rows.at(0).items()) cells.push_back(entry.key());
  std::string text = fmt::format("{}\n", fmt::join(cells, ","));
  for (const Record& row : rows) {
    cells.clear();
    for (const Record& value : row) cells.push_back(is_undefined(value) ? "" : to_json(value));
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

}  // namespace quadrat
