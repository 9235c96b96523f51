#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/bccd/regression.hpp"
#include "core/bccd/search/score.hpp"

namespace quadrat::bccd {

/// Has a bit for each candidate of a variable.
using CandidateSet = std::uint64_t;

/// Chooses the parents of one variable. It adds the best allowed candidate while that raises the
/// score, and then removes the worst parent likewise. Each set of parents is scored once, as in the
/// grow-shrink trees of Andrews and others, "Fast Scalable and Accurate Discovery of DAGs Using the
/// Best Order Score Search and Grow-Shrink Trees".
class GrowShrink {
 public:
  struct Family {
    CandidateSet parents;
    double score;
    /// Allowing or barring any other candidate would change nothing.
    CandidateSet deciding;
  };
  struct Node;
  struct Branch {
    std::uint8_t candidate;
    /// This rises with what the candidate gains, and only ranks the branches.
    float gain;
    Node* next = nullptr;
  };
  struct Node {
    CandidateSet parents;
    /// The best comes first.
    std::vector<Branch> branches;
    std::optional<Family> shrunk;
  };
  /// One thread's trees share this.
  struct Scratch {
    ForwardRegression regression;
    Matrix matrix;
    Variables variables;
    std::vector<Branch> branches;
  };

  /// The score and the candidates must outlive it.
  GrowShrink(const Score& score, Variable target, const Variables& candidates, Scratch& scratch);

  Family best(CandidateSet allowed);
  /// Returns the candidates that would gain at least this share of their penalty.
  CandidateSet promising(CandidateSet parents, double share_of_penalty);

 private:
  Node& node_of(CandidateSet parents);
  void regress_on(CandidateSet parents);
  Family shrink(CandidateSet parents);

  const Score& score_;
  Variable target_;
  const Variables& candidates_;
  Scratch& scratch_;
  std::vector<double> penalties_;
  /// These are the squared partial correlations at which the candidates repay those.
  std::vector<double> least_shares_;
  std::unordered_map<CandidateSet, Node> nodes_;
  Node* root_ = nullptr;
};

}  // namespace quadrat::bccd
