#pragma once

#include <span>
#include <vector>

#include "core/base/cost.hpp"
#include "core/mp/problem.hpp"

/// Compares several series through the joins of every pair. The consensus motif is the window whose
/// furthest nearest neighbour in the other series is nearest (Kamgar, Gharghabi and Keogh, "Matrix
/// Profile XV"). MPdist is a low quantile of a pair's two joins (Gharghabi and others, "Matrix
/// Profile XII").
namespace quadrat::mp::consensus {

inline constexpr Index kMaxSeries = 1000;

struct Parameters {
  Index window = kKeyword;
  double share = 0.05;
  bool raw = false;
  Index power = 2;
  Missing missing = Missing::skip;

  Fields fields() {
    return {
        Field("window", window,
              "The number of samples in a window; auto takes the period of the first series",
              {.min = 3, .max = kMaxWindow, .keyword = "auto"}),
        Field("share", share,
              "MPdist is the distance within which so many windows have a neighbour, as a share "
              "of the two lengths",
              {.max = 1}),
        raw_field(raw), power_field(power), missing_field(missing)};
  }
};

struct Result {
  Record parameters;
  /// This series has the consensus motif, and no other is further from it than the radius.
  Index centre = -1;
  double radius = std::numeric_limits<double>::infinity();
  /// These have the nearest window to the motif in each series, and its distance.
  std::vector<Index> starts;
  std::vector<double> distances;
  /// It has a row and a column for each series.
  std::vector<double> mpdist;
};

Result analyse(std::span<const TableView> series, const Parameters& given, Context& context);
/// Each column is a series.
Cost estimate(DataSize size, const Parameters& parameters);

/// Returns each column as a series, without the missing values that fill it up at its end.
std::vector<TableView> columns_as_series(const TableView& table);

}  // namespace quadrat::mp::consensus
