#pragma once

#include <array>
#include <vector>

#include "core/bccd/pag.hpp"
#include "core/bccd/search/posterior.hpp"

namespace quadrat::bccd {

using EdgeFeatures = std::array<double, 18>;
using CauseFeatures = std::array<double, 29>;

/// Describes the evidence on a pair, for the calibration. The posterior alone is too sure where an
/// edge is too weak to be found, or where a direct effect and a hidden cause share a pair. Those
/// places show by their triangles, their weak edges, and tests that disagree with the score.
class Features {
 public:
  /// The posterior must outlive it.
  explicit Features(const Posterior& posterior);

  /// Takes the place of a plausible pair.
  [[nodiscard]] EdgeFeatures of_edge(Index place, Matrix& scratch) const;
  /// Describes whether a causes b.
  [[nodiscard]] CauseFeatures of_cause(Pair pair, const EdgeFeatures& edge) const;

 private:
  /// These are sums over a variable's edges, each weighted by its share of the draws.
  struct Surroundings {
    double degree = 0;
    double doubtful = 0;
    double weak = 0;
    /// These are the strongest few.
    Variables neighbours;
  };

  [[nodiscard]] double share_of(Index place) const;
  [[nodiscard]] double triangles_at(Index place) const;
  /// Returns the likelihood ratio statistic of a partial correlation.
  [[nodiscard]] double statistic(Pair pair, double covariance, double variances) const;
  /// Lists the pair and then the parents of both.
  [[nodiscard]] Variables with_parents(Pair pair) const;
  [[nodiscard]] double statistic_given_parents(Pair pair, Matrix& swept) const;
  /// Returns it given the parents of both, given nothing, and at its least near each of these.
  [[nodiscard]] std::array<double, 4> tests(Pair pair, Matrix& swept) const;
  /// Returns how much b can raise, and how much it can lower, the dependence between a and another
  /// of its neighbours. The first speaks for a collider, and the second against one.
  [[nodiscard]] std::array<double, 2> collider_evidence(Pair pair) const;
  [[nodiscard]] Mark mark_in_best(Pair pair) const;

  const Posterior& posterior_;
  std::vector<MarkedEdge> best_;
  std::vector<Surroundings> around_;
  double median_statistic_ = 0;
  double mean_degree_ = 0;
  double weak_share_ = 0;
  /// These two are per edge, and grow with the number of hidden causes.
  double triangle_share_ = 0;
  double bidirected_share_ = 0;
};

}  // namespace quadrat::bccd
