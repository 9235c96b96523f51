#pragma once

#include <string>
#include <vector>

#include "core/base/record.hpp"
#include "files/document.hpp"

namespace quadrat {

/// A row that has this column is about one sliding window of its file.
inline constexpr const char* kWindowColumn = "window_number";

/// A table in the output folder of `quadrat run`.
struct StudyTable {
  struct Row {
    Index line;
    /// Numbers as numbers. An empty cell is left out.
    Record cells;
  };

  /// The HDF5 file of a row, or nothing.
  [[nodiscard]] std::string file_of(const Row& row) const;

  std::string name;
  std::string path;
  /// The columns that tell its points apart.
  std::vector<std::string> labels;
  std::vector<Row> rows;
  /// It covers every cell, but not the order of the rows or their line ends.
  std::string digest;
};

/// Says where an output folder keeps the other files of a study.
struct StudyFiles {
  explicit StudyFiles(const std::string& table);

  std::string copy;
  /// The manifest lists the points that the study was expanded to. docs/files.md describes it.
  std::string manifest;
  /// A folder of format 1 has that list only here, among the working files.
  std::string outline;
  std::string comparison;
};

/// Returns the paths of the tables of the studies that have run there, in order. A user's own CSV
/// files are not among them.
std::vector<std::string> study_tables_in(const std::string& folder);

StudyTable read_study_table(const std::string& path);

/// Returns what a table holds for a setting of a study or a parameter of a file.
Record as_cell(const std::string& column, const Record& value);

/// Compares a row with the parameters and the summary of its file, or with the values of its
/// window. This and the next throw an InputError that says what is wrong.
void check_row(const StudyTable::Row& row, const Document& content, const std::string& file);

/// Compares the rows with the points of the study, and the copy of the study with the file that was
/// run. It sets `suspect` to the file that is to blame.
void check_against_study(const StudyTable& table, std::string& suspect);

}  // namespace quadrat
