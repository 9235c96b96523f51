#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/memory.hpp"
#include "core/base/threads.hpp"

namespace quadrat::mp {

/// Says how many neighbours a window has. It has a list of `ranks` of them at each level, and the
/// levels are the numbers of channels, or the lengths of a range of windows.
struct Depth {
  Index levels = 1;
  Index ranks = 1;

  [[nodiscard]] Index size() const { return levels * ranks; }
  bool operator==(const Depth&) const = default;
};

/// Holds the nearest known neighbours of each window in a range, by window, level and rank. Where
/// there is none, the distance is infinite and the index is -1.
struct Neighbours {
  Neighbours() = default;
  explicit Neighbours(Range range, Depth own_depth = {}, int threads = 1)
      : windows(range),
        depth(own_depth),
        distances(large_vector(range.size() * depth.size(), std::numeric_limits<double>::infinity(),
                               threads)),
        indices(large_vector<Index>(range.size() * depth.size(), -1, threads)) {}

  [[nodiscard]] Index place_of(Index window, Index level = 0, Index rank = 0) const {
    return ((window - windows.begin) * depth.levels + level) * depth.ranks + rank;
  }

  /// Of equally near ones the earlier goes first, so the order of the offers does not matter.
  void offer(Index window, double distance, Index index, Index level = 0) {
    const Index first = place_of(window, level);
    const auto beats = [&](Index i) {
      return distance < distances[i] || (distance == distances[i] && index < indices[i]);
    };
    Index i = first + depth.ranks - 1;
    if (!beats(i) || std::count(&indices[first], &indices[i], index) > 0) return;
    for (; i > first && beats(i - 1); --i) {
      distances[i] = distances[i - 1];
      indices[i] = indices[i - 1];
    }
    distances[i] = distance;
    indices[i] = index;
  }

  /// Merges the windows that both have.
  void merge(const Neighbours& other, int threads = 1) {
    const Range shared = overlap(windows, other.windows);
    for_each_range(std::max<Index>(shared.size(), 0), threads, [&](Range part) {
      for (Index window = shared.begin + part.begin; window < shared.begin + part.end; ++window) {
        for (Index i = other.place_of(window), level = 0; level < depth.levels; ++level) {
          for (const Index end = i + depth.ranks; i < end; ++i)
            offer(window, other.distances[i], other.indices[i], level);
        }
      }
    });
  }

  /// Returns the neighbours of one rank, at some levels.
  [[nodiscard]] Neighbours select(Range levels, Index rank) const {
    Neighbours part(windows, {levels.size()});
    for (Index window = windows.begin, i = 0; window < windows.end; ++window) {
      for (Index level = levels.begin; level < levels.end; ++level, ++i) {
        part.distances[i] = distances[place_of(window, level, rank)];
        part.indices[i] = indices[place_of(window, level, rank)];
      }
    }
    return part;
  }

  Range windows;
  Depth depth;
  std::vector<double> distances;
  std::vector<Index> indices;
};

/// Holds what some cells of the matrix say. In a self-join the rows' neighbours are those to the
/// right, and the columns' those to the left, except in a range of windows, where each may have
/// either. In a join of two series the columns get none.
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
inline PartialProfile empty_profile(Index windows, bool is_self_join, Depth depth = {}) {
  return {Neighbours({0, windows}, depth), Neighbours({0, is_self_join ? windows : 0}, depth)};
}

}  // namespace quadrat::mp
