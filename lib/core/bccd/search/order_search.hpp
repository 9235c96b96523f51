#pragma once

#include <vector>

#include "core/bccd/search/candidates.hpp"
#include "core/bccd/search/grow_shrink.hpp"
#include "core/series/random.hpp"

namespace quadrat::bccd {

/// Looks for the best DAG as BOSS does: each variable takes its parents from those before it, and
/// one variable at a time moves to another place in the order. Here the place is drawn by its score
/// at a falling temperature, which escapes most of the orders in which BOSS would stop.
class OrderSearch {
 public:
  struct Outcome {
    MixedGraph dag;
    /// These are the DAG's edges, and those that came close to being among them.
    std::vector<Pair> plausible;
  };

  /// Both must outlive it.
  OrderSearch(const Score& score, const std::vector<Variables>& candidates);

  /// Earlier calls make it faster, and do not change its outcome.
  Outcome run(Index sweeps, Random& random);

 private:
  /// Says how another variable depends on being before or after this one.
  struct Relation {
    Variable other;
    /// These are the bits of each among the candidates of the other, or 0.
    CandidateSet bit_of_other;
    CandidateSet own_bit;
  };

  void number_places();
  void move(Variable x, double temperature, Random& random);
  void list(Variable x, CandidateSet set, std::vector<Pair>& pairs) const;

  const Score& score_;
  const std::vector<Variables>& candidates_;
  GrowShrink::Scratch scratch_;
  std::vector<GrowShrink> trees_;
  std::vector<std::vector<Relation>> relations_;

  /// Only their order matters, so a variable can move between two others without moving any.
  std::vector<double> places_;
  std::vector<CandidateSet> earlier_;
  std::vector<GrowShrink::Family> families_;
  std::vector<double> gap_scores_;
};

}  // namespace quadrat::bccd
