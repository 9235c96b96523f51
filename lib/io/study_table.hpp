#pragma once

#include <string>
#include <vector>

#include "io/record.hpp"

namespace quadrat {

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
};

/// Their paths, in order. None if the folder is not the output of a run.
std::vector<std::string> study_tables_in(const std::string& folder);

StudyTable read_study_table(const std::string& path);

}  // namespace quadrat
