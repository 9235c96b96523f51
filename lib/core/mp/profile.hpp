#pragma once

#include <limits>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/memory.hpp"
#include "core/base/threads.hpp"

namespace quadrat::mp {

/// The nearest known neighbour of each window in a range: infinitely far and at -1 if there is
/// none.
struct Neighbours {
  Neighbours() = default;
  explicit Neighbours(Range range, int threads = 1)
      : windows(range),
        distances(large_vector(range.size(), std::numeric_limits<double>::infinity(), threads)),
        indices(large_vector<Index>(range.size(), -1, threads)) {}

  /// Of equally near ones the first stays, so the order of the offers does not matter.
  void offer(Index window, double distance, Index index) {
    const Index i = window - windows.begin;
    if (distance < distances[i] || (distance == distances[i] && index < indices[i])) {
      distances[i] = distance;
      indices[i] = index;
    }
  }

  /// Merges the windows that both have.
  void merge(const Neighbours& other, int threads = 1) {
    const Range shared = overlap(windows, other.windows);
    for_each_range(std::max<Index>(shared.size(), 0), threads, [&](Range part) {
      for (Index window = shared.begin + part.begin; window < shared.begin + part.end; ++window) {
        const Index i = window - other.windows.begin;
        offer(window, other.distances[i], other.indices[i]);
      }
    });
  }

  Range windows;
  std::vector<double> distances;
  std::vector<Index> indices;
};

/// Holds what some cells of the matrix say. In a self-join the rows' neighbours are those to the
/// right, and the columns' those to the left. In a join of two series the columns get none.
struct PartialProfile {
  Neighbours of_rows;
  Neighbours of_columns;
  Index cells = 0;

  void merge(const PartialProfile& other) {
    of_rows.merge(other.of_rows);
    of_columns.merge(other.of_columns);
    cells += other.cells;
  }
};

/// Returns a profile for all windows, with no neighbour yet.
inline PartialProfile empty_profile(Index windows, bool is_self_join) {
  return {Neighbours({0, windows}), Neighbours({0, is_self_join ? windows : 0})};
}

}  // namespace quadrat::mp
