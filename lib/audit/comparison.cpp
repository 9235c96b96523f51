#include "audit/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <utility>

#include "audit/kinds.hpp"
#include "audit/study_table.hpp"

namespace quadrat {
namespace {

/// The columns that say how a point was computed, not which point it is.
constexpr std::array<std::string_view, 9> kExecutionLabels{
    "device", "devices", "threads",         "tile",      "shards",
    "ranks",  "scheme",  "build-submatrix", "repetition"};

/// A file of format 1 lacks these, and may give the same answer all the same.
constexpr auto kNewInFormat2 = std::to_array<std::string_view>(
    {"time", "time_jumps", "time_unit", "second_time", "second_time_jumps", "second_time_unit",
     "ties", "flat", "flat_tolerance", "against_flat_tolerance", "query_flat_tolerance",
     "separation", "corner", "trace", "transposed", "missing", "normalise", "cause", "not_cause"});

Document with_all_parameters(const std::string& path) {
  Document document = read_document(path).content;
  document.parameters = parameters_of(document);
  return document;
}

/// Adds what differs, each place with `where` before it. Returns the two files' times.
std::pair<Record, Record> compare_files(const std::string& first, const std::string& second,
                                        const std::string& where, double tolerance,
                                        Comparison& comparison) {
  ++comparison.compared;
  // Equal digests settle it without holding the datasets, which may be larger than the memory.
  const StoredDocument one = verify_document(first);
  const StoredDocument other = verify_document(second);
  if (one.digest != other.digest) {
    const Kind& kind = kind_named(one.content.kind, first);
    std::vector<std::string_view> ignored(kind.extras.begin(), kind.extras.end());
    ignored.emplace_back("design");
    if (one.format_version != other.format_version)
      ignored.insert(ignored.end(), kNewInFormat2.begin(), kNewInFormat2.end());
    for (Difference& found : differences(with_all_parameters(first), with_all_parameters(second),
                                         {tolerance, ignored})) {
      if (std::ranges::count(kind.choices, found.place.substr(0, found.place.find('['))) > 0) {
        comparison.ties += found.values;
      } else {
        found.place = where + found.place;
        comparison.differences.push_back(std::move(found));
      }
    }
  }
  return {one.provenance.seconds, other.provenance.seconds};
}

/// The rows of a table by the point that they are of. A point may have been computed in many ways.
using Points = std::map<std::string, std::vector<const StudyTable::Row*>>;

Points points_of(const StudyTable& table, const std::vector<std::string>& labels) {
  Points points;
  for (const StudyTable::Row& row : table.rows) {
    // A row without a file of its own, and yet done, is published, predicted or a peer's.
    if (row.cells.value("status", Record()) == "done" && !row.cells.contains("digest")) continue;
    std::vector<std::string> settings;
    for (const std::string& label : labels) {
      if (row.cells.contains(label)) settings.push_back(label + '=' + shown(row.cells[label]));
    }
    points[fmt::to_string(fmt::join(settings, " "))].push_back(&row);
  }
  return points;
}

void compare_tables(const StudyTable& first, const StudyTable& second, double tolerance,
                    Comparison& comparison) {
  std::vector<std::string> labels = first.labels;
  std::erase_if(labels, [&](const std::string& label) {
    return std::ranges::count(kExecutionLabels, label) > 0 ||
           std::ranges::count(second.labels, label) == 0;
  });
  Points ones = points_of(first, labels);
  Points others = points_of(second, labels);
  for (const auto& entry : others) ones.try_emplace(entry.first);

  Comparison::Time time{first.name, 0, 0};
  for (const auto& [point, rows] : ones) {
    const std::vector<const StudyTable::Row*>& partners = others[point];
    const std::string where = fmt::format("{}{}{}: ", first.name, point.empty() ? "" : " ", point);
    // If one side has fewer, its last stands for the rest.
    const auto cells = [](const auto& side, std::size_t i) {
      return side.empty() ? Record::object() : side[std::min(i, side.size() - 1)]->cells;
    };
    for (std::size_t i = 0; i < std::max(rows.size(), partners.size()); ++i) {
      const StudyTable::Row one{0, cells(rows, i)};
      const StudyTable::Row other{0, cells(partners, i)};
      const Record status = one.cells.value("status", Record());
      const Record other_status = other.cells.value("status", Record());
      if (status != other_status)
        comparison.differences.push_back({where + "status", status, other_status});
      if (status != "done" || other_status != "done") continue;
      compare_files(first.file_of(one), second.file_of(other), where, tolerance, comparison);
      time.first += one.cells.value("seconds", 0.0);
      time.second += other.cells.value("seconds", 0.0);
    }
  }
  comparison.times.push_back(time);
}

std::map<std::string, StudyTable> tables_of(const std::string& folder) {
  std::map<std::string, StudyTable> tables;
  for (const std::string& path : study_tables_in(folder)) {
    StudyTable table = read_study_table(path);
    tables[std::string(table.name)] = std::move(table);
  }
  if (tables.empty())
    throw InputError("{}: has no tables; name the output folders of two runs, or two files",
                     folder);
  return tables;
}

void compare_runs(const std::string& first, const std::string& second, double tolerance,
                  Comparison& comparison) {
  const std::map<std::string, StudyTable> ones = tables_of(first);
  const std::map<std::string, StudyTable> others = tables_of(second);
  if (ones.size() == 1 && others.size() == 1) {
    compare_tables(ones.begin()->second, others.begin()->second, tolerance, comparison);
    return;
  }
  for (const auto& [name, table] : ones) {
    if (others.contains(name)) {
      compare_tables(table, others.at(name), tolerance, comparison);
    } else {
      comparison.differences.push_back({name, table.path, {}});
    }
  }
  for (const auto& [name, table] : others) {
    if (!ones.contains(name)) comparison.differences.push_back({name, {}, table.path});
  }
}

}  // namespace

Comparison compare_paths(const std::string& first, const std::string& second, double tolerance) {
  Comparison comparison;
  if (std::filesystem::is_directory(first) || std::filesystem::is_directory(second)) {
    compare_runs(first, second, tolerance, comparison);
    return comparison;
  }
  const auto [seconds, other_seconds] = compare_files(first, second, "", tolerance, comparison);
  for (const auto& [phase, time] : seconds.items()) {
    if (other_seconds.contains(phase))
      comparison.times.push_back({phase, time, other_seconds[phase]});
  }
  return comparison;
}

}  // namespace quadrat
