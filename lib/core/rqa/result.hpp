#pragma once

#include "core/base/array.hpp"
#include "core/rqa/partial_lines.hpp"
#include "core/rqa/problem.hpp"

namespace quadrat::rqa {

/// Holds the lines of a band of the matrix, or the measures of some sliding windows.
struct PartialResult {
  /// Shards merge in their order.
  void merge(const PartialResult& next);

  Matrix matrix;
  PartialLines lines{{}, 0};
  /// This is the denominator of RR.
  Index cells = 0;
  /// Each measure has a value for each window.
  Arrays windows;
};

struct Result {
  Record parameters;
  /// It has the measures. With sliding windows, each is the mean over those in which it is defined.
  Record summary;
  Lines lines;
  /// This is the share of recurrent points on each diagonal, from the lowest; only for the trend.
  std::vector<double> diagonal_rates;
  /// These are the values for each window, node, lag or surrogate. The starts of windows are rows
  /// of the series, whatever rows were put into jumps in time.
  Arrays arrays;
};

/// Closes the lines, which must be those of all shards, and takes the measures.
Result finish(PartialResult whole, const Timelines& times, const Context& context);

}  // namespace quadrat::rqa
