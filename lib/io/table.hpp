#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/index.hpp"
#include "io/table_options.hpp"

namespace quadrat {

/// Numbers in rows and columns, in row-major order. NaN marks a missing value.
struct Table {
  std::vector<double> values;
  Index columns = 1;
  /// Where the first row stood among the rows of its file, for messages.
  Index first_row = 0;

  [[nodiscard]] Index rows() const { return std::ssize(values) / columns; }
};

/// The chosen rows and columns of a file, which need not fit in memory.
struct TableSource {
  [[nodiscard]] Table load() const;

  /// For messages.
  std::string name;
  Index rows = 0;
  Index columns = 1;
  /// Where the first row stood among the rows of its file.
  Index first_row = 0;
  /// Fills `values` with whole rows from `first` on, from any thread. NaN marks a missing value.
  std::function<void(Index first, std::span<double> values)> read;
  std::vector<std::string> names;
};

/// Its columns are named by their numbers.
TableSource table_in_memory(Table table, const std::string& name);

}  // namespace quadrat
