#pragma once

#include <vector>

#include "core/bccd/copula/margins.hpp"
#include "core/bccd/copula/prediction.hpp"
#include "core/device/context.hpp"
#include "core/series/random.hpp"

namespace quadrat::bccd {

/// Draws from the standard normal distribution between two bounds, which may be infinite.
double truncated_normal(double low, double high, Random& random);

/// Estimates the correlations behind ties and missing values by stochastic EM. As in the sampler of
/// P. Hoff, "Extending the rank likelihood for semiparametric copula estimation", each latent cell
/// is drawn given the rest of its row. Here that takes only the columns that help to predict it.
class Imputation {
 public:
  /// It works in the columns, which are on the normal scale. All must outlive it.
  Imputation(Columns& columns, std::vector<Margin>& margins, const std::vector<std::string>& names,
             const Context& context);

  [[nodiscard]] bool is_needed() const { return !order_.empty(); }
  /// Returns the moments of the completed table, averaged over many draws. Call it once.
  Moments estimate();
  /// Completes the table by one more draw.
  void draw();
  /// Puts the mean of its draws into each latent cell.
  void fill_with_means();

 private:
  void measure();
  void draw_block(Index block);

  Columns& columns_;
  std::vector<Margin>& margins_;
  const Context& context_;
  /// These have latent cells, and stand in the canonical order.
  Variables order_;
  /// A column and its negative get mirrored draws.
  std::vector<double> signs_;
  RowList latent_rows_;
  /// These are the sums of products over all other rows.
  std::vector<double> fixed_sums_;
  Moments moments_;
  std::vector<Prediction> predictions_;
  std::vector<Random> generators_;
  bool is_warm_ = false;
};

}  // namespace quadrat::bccd
