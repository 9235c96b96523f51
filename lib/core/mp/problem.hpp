#pragma once

#include "core/device/context.hpp"
#include "core/mp/parameters.hpp"
#include "core/series/table.hpp"
#include "core/series/windows.hpp"

namespace quadrat::mp {

struct Data {
  TableView series;
  /// Without this it is a self-join.
  std::optional<TableView> against;
};

/// This is one of the two series of a join.
struct Series : TableView {
  Series(const TableView& source, const Parameters& parameters, std::optional<double> tolerance);

  /// Reads the samples of these windows.
  [[nodiscard]] std::vector<double> samples_of(Range windows) const {
    return read({windows.begin, windows.end + window - 1});
  }
  [[nodiscard]] std::vector<Windows::Kind> kinds_of(Range windows,
                                                    std::span<const double> values) const {
    return classify_windows(values, window, flat_tolerance, time, windows.begin);
  }
  /// Returns the runs of flat windows, in a pass over all the samples.
  [[nodiscard]] std::vector<Range> flat_windows() const;

  Index window;
  double flat_tolerance;
};

/// Cell (i, j) of the distance matrix compares window i of `rows` with window j of `columns`.
struct Problem {
  /// Refuses what has no profile, and fills in the defaults that depend on the data.
  Problem(const Data& data, const Parameters& given, const Context& context = {});

  [[nodiscard]] Index row_count() const { return rows.rows - parameters.window + 1; }
  [[nodiscard]] Index column_count() const { return columns.rows - parameters.window + 1; }
  /// Returns the parameters of its shards.
  [[nodiscard]] Record describe() const;

  Parameters parameters;
  bool is_self_join;
  Series rows;
  Series columns;
  /// In a self-join a neighbour is further away than this.
  Index exclusion;
};

}  // namespace quadrat::mp
