#include "audit/study_table.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "audit/audited_file.hpp"
#include "core/base/numbers.hpp"
#include "files/files.hpp"
#include "files/messages.hpp"
#include "files/sha256.hpp"

namespace quadrat {
namespace {

using audit::expect;

/// A file may have another value under these names than the study has asked for. The seed, for one,
/// may be the generator's.
constexpr std::array<std::string_view, 3> kNotAsAsked{"seed", "corner", "samples"};

Record cell_of(const StudyTable::Row& row, const std::string& column) {
  return row.cells.value(column, Record());
}

/// Returns the first label in which the row is not the point. The table shows the value that a
/// setting came to in the file, such as a suggested delay.
std::string first_difference(const StudyTable& table, const StudyTable::Row& row,
                             const Record& point) {
  const Record& labels = point.at("labels");
  const Record resolved = point.value("resolved", point.value("parameters", Record()));
  for (const std::string& label : table.labels) {
    std::string key = label;
    std::ranges::replace(key, '-', '_');
    const Record cell = cell_of(row, label);
    const auto equals = [&](const Record& record, const std::string& name) {
      return record.contains(name) && is_same_value(cell, as_cell(label, record[name]), 0);
    };
    // A label of another case may be among this row's results, which its file vouches for.
    const bool is_free =
        !labels.contains(label) &&
        (cell.is_null() || (label != "case" && label != "input" && point.contains("file")));
    if (!is_free && !equals(labels, label) && !equals(resolved, key)) return label;
  }
  for (const auto& entry : labels.items()) {
    if (std::ranges::count(table.labels, entry.key()) == 0) return entry.key();
  }
  return "";
}

void check_rows(const StudyTable& table, const Record& manifest) {
  const Record& points = manifest.at("rows");
  const auto key_of = [](const Record& row) {
    return to_json({row.value("status", Record()), row.value("file", Record())});
  };
  std::multimap<std::string, const Record*> unmet;
  for (const Record& point : points) unmet.emplace(key_of(point), &point);

  for (const StudyTable::Row& row : table.rows) {
    // Published rows are no points, and nor are those that a table step derives.
    const bool has_result = row.cells.contains("digest");
    const bool is_measured = cell_of(row, "origin") == "measured";
    const auto [first, end] = unmet.equal_range(key_of(row.cells));
    const bool is_derived =
        manifest.contains("table-steps") && (first == end || !table.file_of(row).empty());
    if (!has_result && (!is_measured || is_derived)) continue;
    expect(is_measured && (has_result || table.file_of(row).empty()), "line {} lacks its {}",
           row.line, is_measured ? "digest" : "origin");
    expect(first != end,
           "line {} has the status {} and the file {}, which no further point of the study has",
           row.line, shown(cell_of(row, "status")), shown(cell_of(row, "file")));
    const auto point = std::find_if(first, end, [&](const auto& entry) {
      return first_difference(table, row, *entry.second).empty();
    });
    if (point == end) {
      const std::string label = first_difference(table, row, *first->second);
      throw InputError("line {} has {} = {}, where the study has {} for that result", row.line,
                       label, shown(cell_of(row, label)),
                       shown(first->second->at("labels").value(label, Record())));
    }
    unmet.erase(point);
  }
  if (!unmet.empty())
    throw InputError("it has no row for the point {} of the study",
                     to_json(unmet.begin()->second->at("labels")));
}

/// Returns the summary, with the values of one window in the place of the means.
Record summary_of_window(const Document& content, const Record& number) {
  Record summary = content.summary;
  const Index count = summary.value("window_count", Index{0});
  expect(number.is_number_integer() && number >= 0 && number < count, "its file has no window {}",
         shown(number));
  for (const auto& entry : content.arrays) {
    const std::string& name = entry.first;
    if (entry.second.shape != std::vector{count} || name.starts_with("surrogate_") ||
        name.ends_with("time_unit"))
      continue;
    std::visit([&](const auto& values) { summary[name] = values.at(number.get<Index>()); },
               entry.second.values);
  }
  return summary;
}

}  // namespace

void check_row(const StudyTable::Row& row, const Document& content, const std::string& file) {
  const auto compare = [&](const std::string& column, const Record& cell, const Record& value) {
    expect(is_same_value(cell, as_cell(column, value), 0), "line {} has {} = {}, where {} has {}",
           row.line, column, shown(cell), file, shown(value));
  };
  expect(cell_of(row, "status") == "done", "line {} has a result, and the status {}", row.line,
         shown(cell_of(row, "status")));
  const Record summary = row.cells.contains(kWindowColumn)
                             ? summary_of_window(content, row.cells[kWindowColumn])
                             : content.summary;
  for (const auto& [key, value] : summary.items())
    compare(key, row.cells.value(key, Record(kMissingValue)), value);
  for (const auto& [key, value] : content.parameters.items()) {
    std::string column = key;
    std::ranges::replace(column, '_', '-');
    if (row.cells.contains(column) && !content.summary.contains(key) &&
        std::ranges::count(kNotAsAsked, key) == 0)
      compare(column, row.cells[column], value);
  }
}

void check_against_study(const StudyTable& table, std::string& suspect) {
  namespace fs = std::filesystem;
  const StudyFiles files(table.path);
  suspect = fs::exists(files.manifest) ? files.manifest : files.outline;
  if (!fs::exists(suspect)) {
    note(table.path +
         ": nothing lists the points of its study, so a row that is missing would go unnoticed");
    return;
  }
  const Record manifest = Record::parse(read_file(suspect));
  const bool has_digests = suspect == files.manifest;
  if (has_digests) {
    suspect = files.copy;
    expect(fs::is_regular_file(suspect), "it is missing");
    expect(manifest.at("study_sha256") == sha256_of_file(suspect),
           "it is not the study that was run");
  }
  suspect = table.path;
  check_rows(table, manifest);
  expect(!has_digests || manifest.at("table_digest") == table.digest,
         "it was edited after the run");
  if (!manifest.contains("comparison_sha256")) return;
  suspect = files.comparison;
  expect(fs::is_regular_file(suspect), "it is missing");
  expect(manifest["comparison_sha256"] == sha256_of_file(suspect), "it was edited after the run");
}

}  // namespace quadrat
