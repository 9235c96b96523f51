#pragma once

#include <functional>
#include <span>

#include "core/base/index.hpp"

namespace quadrat {

/// Describes a value that several rows of a column have.
struct Tie {
  Index count;
  /// This is the number of rows that have any value.
  Index observed;
  /// Its rows fill the standard normal distribution between these quantiles.
  double low;
  double high;
};

/// Replaces each value by the quantile of the normal distribution at its rank. Missing values stay.
/// Rows that are tied share their score, and each of them is reported.
void replace_by_normal_scores(std::span<double> column,
                              const std::function<void(Index row, const Tie&)>& on_tie = {});

}  // namespace quadrat
