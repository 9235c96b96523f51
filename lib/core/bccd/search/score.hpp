#pragma once

#include "core/base/portable_math.hpp"
#include "core/bccd/correlations.hpp"
#include "core/bccd/regression.hpp"

namespace quadrat::bccd {

/// The score of a graph is its Gaussian log likelihood less a penalty for each edge. The penalty is
/// that of the Bayesian information criterion, plus the prior's log odds against an edge.
class Score {
 public:
  /// The data must outlive it.
  explicit Score(const Correlations& given);

  /// Takes the prior's odds from the number of edges that the graph is likely to have.
  void expect_edges(double count);

  /// Takes the logarithm of the residuals' variance, or of their determinant.
  [[nodiscard]] double log_likelihood(double log_variance) const {
    return -samples_ / 2 * log_variance;
  }
  /// The likelihood counts every pair with the usual effective sample size. Where a pair has less,
  /// its likelihood ratios are too large by this factor, and its penalty grows likewise.
  [[nodiscard]] double overstatement(Pair pair) const;
  [[nodiscard]] double penalty(Pair pair) const;
  [[nodiscard]] double usual_penalty() const { return portable::log(samples_) / 2 + log_odds_; }
  /// Returns the squared partial correlation at which an edge gains this much.
  [[nodiscard]] double share_that_gains(double gain) const {
    return 1 - portable::exp(-2 * gain / samples_);
  }

  /// Returns the usual effective sample size.
  [[nodiscard]] double samples() const { return samples_; }
  [[nodiscard]] double log_odds() const { return log_odds_; }
  [[nodiscard]] Index max_parents() const { return max_predictors(samples_); }

  const Correlations& data;

 private:
  double samples_;
  double log_odds_ = 0;
};

}  // namespace quadrat::bccd
