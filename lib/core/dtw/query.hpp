#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/numbers.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::dtw {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr Index kMaxChannels = 64;

/// These are the steps between samples up to which a window and the query count as flat.
struct FlatTolerances {
  double window = 0;
  double query = 0;
};

/// The pattern that is searched for, and what defines a window's distance from it. Every path
/// reports distances through this, and so to the same bit.
///
/// Cell (i, j) of the warping matrix is the squared difference of value i of the window and value
/// j of the query, summed over the channels. The cost is the least sum over a path from corner to
/// corner within the band. Samples come row by row, and values channel by channel.
struct Query {
  /// It has as many channels as tolerances.
  Query(std::vector<double> given, Index band_samples, bool raw,
        std::vector<FlatTolerances> tolerances = {{}});

  [[nodiscard]] Index channels() const { return std::ssize(flat); }
  [[nodiscard]] Index size() const { return length_; }
  /// The columns of a row that lie in the band, or the rows of a column.
  [[nodiscard]] Range band_of(Index row) const {
    return overlap({0, size()}, {row - band, row + band + 1});
  }

  /// Returns the samples of the window that begins in this row of a stretch.
  [[nodiscard]] std::span<const double> window_at(std::span<const double> stretch,
                                                  Index row) const {
    return stretch.subspan(row * channels(), samples.size());
  }
  /// Returns what is compared of a window that has no missing sample.
  [[nodiscard]] std::vector<double> values_of(std::span<const double> window) const;
  /// The distance that goes with a cost.
  [[nodiscard]] double distance_of(double cost) const;
  /// Normalised distances are rounded to 2^-40, so that two that are equal but for rounding, as of
  /// a stretch and its scaled copy, tie and are listed by start.
  [[nodiscard]] double rounded(double distance) const;

  std::vector<double> samples;
  std::vector<FlatTolerances> flat;
  /// 0 for a flat query, which no warping brings any nearer.
  Index band = 0;
  bool is_raw;
  /// Raw values are compared in this power of two, so that their squares stay in range.
  double unit;
  std::vector<double> values;
  /// The least and the greatest of the values that each row can meet.
  std::vector<double> lower;
  std::vector<double> upper;
  /// This is its place among the queries of a search.
  Index number = 0;
  /// Distances are multiplied by this, the root of the longest query's length over its own, so that
  /// a short query has no advantage.
  double weight = 1;

 private:
  [[nodiscard]] std::vector<double> values_of(std::span<const double> window,
                                              double FlatTolerances::* tolerance) const;

  Index length_;
};

/// Returns one channel of some whole rows.
std::vector<double> channel_of(std::span<const double> rows, Index channel, Index channels);

}  // namespace quadrat::dtw
