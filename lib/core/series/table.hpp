#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/array.hpp"
#include "core/base/index.hpp"
#include "core/series/timeline.hpp"

namespace quadrat {

/// Numbers in rows and columns, in row-major order. NaN marks a missing value.
struct Table {
  std::vector<double> values;
  Index columns = 1;
  /// This is where the first row stood among the rows of its file, for messages.
  Index first_row = 0;
  Timeline time;

  [[nodiscard]] Index rows() const { return std::ssize(values) / columns; }
};

/// Rows and columns that the analyses read a stretch at a time. They may be in the caller's memory,
/// or in a file that is larger than the memory.
struct TableView {
  [[nodiscard]] std::vector<double> read(Range stretch) const;
  [[nodiscard]] Table load() const;
  /// Takes a pass over the values, unless the count is known.
  [[nodiscard]] Index count_missing() const;
  void for_each_piece(const ValueSink& sink) const;

  /// Messages call it this.
  std::string name;
  Index rows = 0;
  Index columns = 1;
  /// This is where the first row stood among the rows of its file.
  Index first_row = 0;
  /// Fills `values` with whole rows from `first` on, from any thread. NaN marks a missing value.
  std::function<void(Index first, std::span<double> values)> read_into;
  std::vector<std::string> names;
  Timeline time;
  /// If it is a covariance matrix, this is the number of samples that its file gives, or 0.
  std::optional<Index> samples;
  std::optional<Index> missing;
  /// The flags of a second series begin with this, as in --query-column.
  std::string flag_prefix;
  /// Identifies the values in files. The core only passes it on.
  std::string digest;
};

/// Refers to values in row-major order, which must outlive the view. A value that is not finite
/// counts as missing. The columns are named by their numbers.
TableView view(std::span<const double> values, Index columns = 1, std::string name = "the data");
/// Returns a view that owns the values.
TableView table_in_memory(Table table, const std::string& name);
/// Refuses a table of several columns.
TableView only_column(TableView table);

/// Returns a view of some of its rows, which then count from 0.
TableView rows_of(const TableView& table, Range rows);
/// Returns a view of some of its columns, in this order.
TableView columns_of(const TableView& table, std::vector<Index> chosen);
/// Returns the columns of a second series that go with those of the first: the ones of the same
/// names if it has them all, and else all of its own. It refuses another number of columns.
TableView columns_like(const TableView& first, const TableView& second);

/// Rewrites a message for a second series, so that --column becomes --query-column.
std::string with_flag_prefix(std::string message, std::string_view prefix);

/// Returns the rows that a jump stands for. A step backwards has none of its own.
inline Index rows_of_jump(Timeline::Jump jump, Index rows_when_backwards) {
  return jump.absent > 0 ? jump.absent : rows_when_backwards;
}

/// Puts rows of missing values into each jump.
Table with_absent_rows(Table table, Index rows_when_backwards);
/// A slip in a step or in one date could otherwise ask for all the memory.
void require_modest_growth(double rows, Index before, std::string_view advice);

}  // namespace quadrat
