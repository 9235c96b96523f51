#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/index.hpp"
#include "io/byte_store.hpp"
#include "io/table_options.hpp"
#include "io/time_steps.hpp"

namespace quadrat {

/// Numbers in rows and columns, in row-major order. NaN marks a missing value.
struct Table {
  std::vector<double> values;
  Index columns = 1;
  /// Where the first row stood among the rows of its file, for messages.
  Index first_row = 0;
  Timeline time;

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
  Timeline time;
  /// If it is a covariance matrix, this is the number of samples that its file gives, or 0.
  std::optional<Index> samples;
};

/// A reader returns the cells of the time column beside the values, without judging them.
struct TimedTable {
  TableSource table;
  Times times;
};

/// Its columns are named by their numbers.
TableSource table_in_memory(Table table, const std::string& name);

/// The store holds the values as float64, row by row.
TableSource table_in_store(std::shared_ptr<const ByteStore> store, const std::string& name,
                           std::vector<std::string> names, Index first_row);

/// Gives a table like `outline` whose values are those of `make()`. That is called when they are
/// first read, so that a limit can refuse the table by its shape before any long pass.
TableSource deferred(TableSource outline, std::function<TableSource()> make);

}  // namespace quadrat
