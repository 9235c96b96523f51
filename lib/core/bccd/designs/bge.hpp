#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/bccd/statement.hpp"

namespace quadrat::bccd {

/// The normal-Wishart prior, with mean 0 and the matrix T = scale * I.
struct Prior {
  /// Cancels from every posterior if the data are centred.
  double alpha_mu = 1;
  /// Degrees of freedom, more than the number of variables less 1.
  double alpha_w = 0;
  double scale = 1;
};

/// The BGe score, in the form of Kuipers, Moffa and Heckerman, "Addendum on the scoring of Gaussian
/// directed acyclic graphical models".
struct Bge {
  /// `scatter` has the sums of products about the `means`.
  Bge(Index sample_count, std::span<const double> means, std::vector<double> scatter,
      const Prior& chosen);

  /// The degrees of freedom that are left to a set of this size.
  [[nodiscard]] double degrees(Index size) const {
    return prior.alpha_w - static_cast<double>(variables - size);
  }
  /// The part of log_marginal() that has no determinant.
  [[nodiscard]] double log_constant(Index size) const;
  /// The log likelihood of the data on these variables, if all may depend on each other. A DAG's
  /// score is the sum over its nodes of this with the node and its parents, less that with the
  /// parents alone.
  [[nodiscard]] double log_marginal(std::span<const Variable> set) const;

  Index variables;
  double samples;
  Prior prior;
  /// The matrix R.
  std::vector<double> posterior;
};

}  // namespace quadrat::bccd
