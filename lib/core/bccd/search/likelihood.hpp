#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bccd/regression.hpp"
#include "core/bccd/search/score.hpp"

namespace quadrat::bccd {

/// The likelihood of a mixed graph is a product over its districts, the sets of variables that
/// bidirected edges connect. This finds the maximum of one factor by the method of Drton, Eichler
/// and Richardson, "Computing Maximum Likelihood Estimates in Recursive Linear Models with
/// Correlated Errors", and remembers it.
class DistrictLikelihood {
 public:
  explicit DistrictLikelihood(const Score& score);

  /// Returns its logarithm.
  double operator()(const MixedGraph& graph, std::span<const Variable> district);

 private:
  struct Remembered {
    std::uint64_t key = 0;
    double value = 0;
  };

  struct Fit {
    /// This is that of the errors' covariance.
    double determinant;
    /// This is the trace of its inverse times the residuals' covariance, less the members.
    double excess;
  };

  double fit(const MixedGraph& graph, std::span<const Variable> district);
  void gather(const MixedGraph& graph, std::span<const Variable> district);
  /// Regresses a member on its parents and on what is particular to its spouses' residuals.
  Fit update(Index member, bool with_spouses);
  /// Leaves minus that inverse, with zeros for the member.
  Fit invert_errors_of_others(Index member);
  /// Lists the covariances of the parents, the spouses' parts and the member, in that order.
  void fill_regression(Index member, std::span<const Variable> spouses);
  void renew_residual(Index member);

  const Score& score_;
  std::vector<Remembered> cache_;

  /// The members come first, and then their other parents. All else refers to places in this list.
  Variables variables_;
  Index members_ = 0;
  std::vector<Variables> parents_;
  std::vector<Variables> spouses_;
  Matrix correlations_;
  /// Each member has a row in these: its coefficients, and its residual's covariances with the
  /// variables and with the other residuals.
  Matrix coefficients_;
  Matrix with_variables_;
  Matrix with_residuals_;
  /// This is the covariance that the model gives the errors.
  Matrix errors_;
  Matrix inverse_;
  Matrix regression_;
};

}  // namespace quadrat::bccd
