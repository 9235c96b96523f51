#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::bccd {

/// A cell of which only a range on the normal scale is known, since it is tied or missing.
struct LatentCell {
  std::int32_t row;
  double low;
  double high;
  /// The imputation fills this in.
  double mean = 0;
};

/// Says what is known of one column on the normal scale.
struct Margin {
  bool is_ranked = false;
  /// It is ranked, but has no ties and no such outliers as would rule out its own values.
  bool is_mild = false;
  /// This is the share of its cells that are not missing.
  double observed = 1;
  /// This is the share of its variance that the column alone tells.
  double known = 1;
  /// They are in the order of the rows.
  std::vector<LatentCell> latent;
};

/// Gives the values that are not missing the mean 0 and the variance 1, whatever their size. They
/// must not all be equal.
void standardise(std::span<double> column);

/// Puts a column on the normal scale. One that looks normal already is only standardised, since
/// ranks would blur a very strong correlation. Any other gets the normal scores of its ranks.
/// The test of that allows for the number of `variables` that take it.
Margin to_normal_scale(std::span<double> column, Index variables);

}  // namespace quadrat::bccd
