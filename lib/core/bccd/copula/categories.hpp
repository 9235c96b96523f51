#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bccd/moments.hpp"

/// A few whole numbers may be ranks, or mere codes for categories. The copula needs each other
/// variable to rise or to fall along them, so the data can tell.
namespace quadrat::bccd {

/// Returns the distinct values in ascending order if they could be codes, and else none.
std::vector<double> codes_in(std::span<const double> column);

struct CategoryOrder {
  /// Has the places of the codes, in the order that the data show.
  std::vector<Index> levels;
  /// Has the place of each row's code, or -1.
  std::vector<Index> level_of_row;
  /// This variable rises and falls even in that order, if any does.
  std::optional<Index> misfit;
};

/// Keeps the order of the codes unless the data contradict it. `scores` has all columns on the
/// normal scale, with their missing values.
CategoryOrder order_of_categories(const Columns& scores, Index x);

}  // namespace quadrat::bccd
