#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/numbers.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::dtw {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// These are the steps between samples up to which a window and the query count as flat.
struct FlatTolerances {
  double window = 0;
  double query = 0;
};

/// The pattern that is searched for, and what defines a window's distance from it. Every path
/// reports distances through this, and so to the same bit.
///
/// Cell (i, j) of the warping matrix is the squared difference of value i of the window and value
/// j of the query. The cost is the least sum over a path from corner to corner within the band.
struct Query {
  Query(std::vector<double> given, Index band_samples, bool raw, FlatTolerances tolerances = {});

  [[nodiscard]] Index size() const { return std::ssize(samples); }
  /// The columns of a row that lie in the band, or the rows of a column.
  [[nodiscard]] Range band_of(Index row) const {
    return overlap({0, size()}, {row - band, row + band + 1});
  }

  /// Returns what is compared of a window that has no missing sample.
  [[nodiscard]] std::vector<double> values_of(std::span<const double> window) const;
  /// The distance that goes with a cost.
  [[nodiscard]] double distance_of(double cost) const;
  /// Normalised distances are rounded to 2^-40, so that two that are equal but for rounding, as of
  /// a stretch and its scaled copy, tie and are listed by start.
  [[nodiscard]] double rounded(double distance) const;

  std::vector<double> samples;
  FlatTolerances flat;
  /// 0 for a flat query, which no warping brings any nearer.
  Index band;
  bool is_raw;
  /// Raw values are compared in this power of two, so that their squares stay in range.
  double unit;
  std::vector<double> values;
  /// The least and the greatest of the values that each row can meet.
  std::vector<double> lower;
  std::vector<double> upper;
};

}  // namespace quadrat::dtw
