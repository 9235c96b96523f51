#pragma once

#include "core/device/context.hpp"
#include "core/mp/parameters.hpp"
#include "core/mp/profile.hpp"
#include "core/series/table.hpp"
#include "core/series/windows.hpp"

namespace quadrat::mp {

/// Each column of a series is a channel.
struct Data {
  TableView series;
  /// Without this it is a self-join.
  std::optional<TableView> against;
};

/// This is one of the two series of a join.
struct Series : TableView {
  Series(const TableView& source, Index length, std::optional<double> tolerance);

  /// Returns one of its columns. The next two functions are for such a series.
  [[nodiscard]] Series channel(Index column) const;
  /// Reads the samples of these windows.
  [[nodiscard]] std::vector<double> samples_of(Range windows) const {
    return read({windows.begin, windows.end + window - 1});
  }
  [[nodiscard]] std::vector<Windows::Kind> kinds_of(Range windows,
                                                    std::span<const double> values) const {
    return classify_windows(values, window, flat_tolerance, time, windows.begin);
  }
  /// Returns the runs of windows that are flat in every channel, in a pass over all the samples.
  [[nodiscard]] std::vector<Range> flat_windows() const;

  Index window;
  /// Of several channels, each has its own, and this one is 0.
  double flat_tolerance;
};

/// Cell (i, j) of the distance matrix compares window i of `rows` with window j of `columns`. In a
/// range of windows, these are the shortest.
struct Problem {
  /// Refuses what has no profile, and fills in the defaults that depend on the data.
  Problem(const Data& given_data, const Parameters& given, const Context& context = {});

  [[nodiscard]] Index row_count() const { return rows.rows - parameters.window + 1; }
  [[nodiscard]] Index column_count() const { return columns.rows - parameters.window + 1; }
  [[nodiscard]] Index channel_count() const { return rows.columns; }
  [[nodiscard]] Depth depth() const;
  /// Returns the problem of one length of a range of windows.
  [[nodiscard]] Problem of_length(Index window) const;
  /// Returns the parameters of its shards.
  [[nodiscard]] Record describe() const;

  /// These are the series as they were given. `rows` and `columns` have been prepared.
  Data data;
  Parameters parameters;
  bool is_self_join;
  Series rows;
  Series columns;
  /// In a self-join a neighbour is further away than this.
  Index exclusion;
  /// It has the columns of --include, and then the others.
  std::vector<Index> channel_order;
};

/// Refuses the parameters of the last stage that do not suit such a profile.
void check_finishing(const Parameters& parameters, Index channels, bool is_self_join);
/// Returns the lengths of a range of windows, or else the only one.
std::vector<Index> lengths_of(const Parameters& parameters);
Index exclusion_for(Index window, const Parameters& parameters);
/// Both take what Problem::describe() has written.
Depth depth_of(const Record& described);
/// Returns whether the motifs cannot be found from the profile alone.
bool needs_samples(const Record& described);

}  // namespace quadrat::mp
