#pragma once

#include <array>
#include <vector>

#include "core/bccd/search/constraints.hpp"
#include "core/bccd/search/likelihood.hpp"
#include "core/series/random.hpp"

namespace quadrat::bccd {

/// The pairs that the sampler may join, in ascending order, and the triangles among them.
struct PlausiblePairs {
  PlausiblePairs(Index variables, std::vector<Pair> all);

  /// Returns the place of a pair, in either order, or the number of pairs if it has none.
  [[nodiscard]] Index place_of(Pair pair) const;

  std::vector<Pair> pairs;
  /// For each pair, this has the places of the other two sides of each of its triangles.
  std::vector<std::vector<std::array<std::int32_t, 2>>> triangles;
};

/// Draws ancestral graphs by their scores, with the Metropolis algorithm. A step changes one, two
/// or three sides of a triangle, since a hidden cause shows in a DAG as an edge that closes one.
class Sampler {
 public:
  /// All must outlive it.
  Sampler(const Score& score, const Constraints& constraints, const PlausiblePairs& plausible);

  /// Starts from those edges of a DAG that the knowledge allows.
  void start(const MixedGraph& dag);
  /// Tries to explain each edge that closes a triangle by hidden causes on its other sides. Random
  /// steps would take long to find these, so this serves the warm-up.
  void open_triangles();
  /// Proposes a change to each pair.
  void sweep(double temperature, Random& random);

  [[nodiscard]] const MixedGraph& graph() const { return graph_; }
  [[nodiscard]] double score() const { return total_; }

 private:
  struct Change {
    Index place;
    EdgeType type;
  };

  /// Makes the changes if they lose less than `tolerance`.
  void propose(std::span<const Change> changes, double tolerance);
  /// Returns what the likelihood has gained, and lists the new shares.
  double refit(std::span<const Change> changes);
  [[nodiscard]] double penalty(Index place, EdgeType type) const;

  const Constraints& constraints_;
  const PlausiblePairs& plausible_;
  std::vector<double> penalties_;
  std::vector<double> overstatements_;
  DistrictLikelihood likelihood_;
  AncestralCheck check_;
  Walk district_;

  MixedGraph graph_;
  std::vector<EdgeType> types_;
  double total_ = 0;
  /// The members of a district have equal shares of its log likelihood.
  std::vector<double> shares_;
  std::vector<std::pair<Variable, double>> new_shares_;
};

}  // namespace quadrat::bccd
