#pragma once

#include <vector>

#include "core/base/cost.hpp"
#include "core/mp/problem.hpp"

/// Finds where the behaviour of a series changes, by the classification score profile of Ermshaus,
/// Schäfer and Leser, "ClaSP: parameter-free time series segmentation". A place is a change if the
/// nearest neighbours of the windows on either side of it lie on their own side.
namespace quadrat::mp::regimes {

struct Parameters {
  Index window = kKeyword;
  std::optional<Index> count;
  std::optional<double> significance;
  bool raw = false;
  bool standardise = false;
  Missing missing = Missing::skip;
  Index seed = 0;

  Fields fields() {
    return {
        Field(
            "window", window,
            "The number of samples in a window; auto takes the shortest that resembles the series",
            {.min = 3, .max = kMaxWindow, .keyword = "auto"}),
        Field("count", count, "The number of regimes, if you know it", {.min = 1, .max = 1e6}),
        Field("significance", significance,
              "The largest p-value of a change (default: 1e-15, or 1e-30 for several columns)",
              {.max = 1, .excludes_min = true}),
        Field("seed", seed, "The seed of the faint noise that breaks ties"),
        raw_field(raw),
        standardise_field(standardise),
        missing_field(missing)};
  }
};

struct Change {
  /// The new regime begins in this row.
  Index row;
  /// This is the balanced accuracy with which the neighbours tell the two sides apart.
  double score;
  double p_value;
};

struct Result {
  Record parameters;
  /// They are in the order of their rows.
  std::vector<Change> changes;
  /// This has, for each row, the best score of a change there in any stretch that was split, or in
  /// the whole series. It is NaN where a regime would be too short.
  std::vector<double> scores;
};

Result analyse(const TableView& series, const Parameters& given, Context& context);
Cost estimate(DataSize size, const Parameters& parameters);

/// Returns the score and the p-value of a change at each window, from the median place of each
/// window's neighbours. A window without neighbours has -1 there.
std::vector<Change> score_splits(std::span<const Index> medians, Index window);

}  // namespace quadrat::mp::regimes
