#include "core/bccd/search/grow_shrink.hpp"

#include <algorithm>
#include <bit>

namespace quadrat::bccd {

GrowShrink::GrowShrink(const Score& score, Variable target, const Variables& candidates,
                       Scratch& scratch)
    : score_(score), target_(target), candidates_(candidates), scratch_(scratch) {
  for (const Variable x : candidates) {
    penalties_.push_back(score.penalty({x, target}));
    least_shares_.push_back(score.share_that_gains(penalties_.back()));
  }
}

GrowShrink::Family GrowShrink::best(CandidateSet allowed) {
  // This bounds the memory that a dense graph takes.
  const Index max_nodes = std::clamp<Index>(200'000 / score_.data.size(), 200, 2000);
  if (root_ == nullptr || std::ssize(nodes_) > max_nodes) {
    nodes_.clear();
    root_ = &node_of(0);
  }
  CandidateSet deciding = 0;
  const auto is_allowed = [&](const Branch& branch) {
    deciding |= CandidateSet{1} << branch.candidate;
    return (allowed >> branch.candidate & 1) != 0;
  };
  Node* node = root_;
  while (true) {
    const auto branch = std::ranges::find_if(node->branches, is_allowed);
    if (branch == node->branches.end()) break;
    if (branch->next == nullptr)
      branch->next = &node_of(node->parents | CandidateSet{1} << branch->candidate);
    node = branch->next;
  }
  if (!node->shrunk) node->shrunk = shrink(node->parents);
  return {node->shrunk->parents, node->shrunk->score, deciding};
}

CandidateSet GrowShrink::promising(CandidateSet parents, double share_of_penalty) {
  regress_on(parents);
  CandidateSet found = 0;
  for (Index k = 0; k < std::ssize(candidates_); ++k) {
    if (scratch_.regression.share_explained_by(k) > share_of_penalty * least_shares_[k])
      found |= CandidateSet{1} << k;
  }
  return found;
}

GrowShrink::Node& GrowShrink::node_of(CandidateSet parents) {
  const auto [place, is_new] = nodes_.try_emplace(parents, Node{parents});
  Node& node = place->second;
  if (!is_new || std::popcount(parents) >= score_.max_parents()) return node;
  regress_on(parents);
  std::vector<Branch>& branches = scratch_.branches;
  branches.clear();
  for (Index k = 0; k < std::ssize(candidates_); ++k) {
    const double share = scratch_.regression.share_explained_by(k);
    if (share > least_shares_[k])
      branches.push_back(
          {static_cast<std::uint8_t>(k),
           static_cast<float>((1 - least_shares_[k]) / std::max(1 - share, kMinUnexplained))});
  }
  std::ranges::sort(branches, std::greater(),
                    [](const Branch& branch) { return std::pair(branch.gain, branch.candidate); });
  node.branches = branches;
  return node;
}

void GrowShrink::regress_on(CandidateSet parents) {
  scratch_.regression.start(score_.data.matrix, score_.data.size(), target_, candidates_);
  for (; parents != 0; parents &= parents - 1) scratch_.regression.add(std::countr_zero(parents));
}

GrowShrink::Family GrowShrink::shrink(CandidateSet parents) {
  Variables& variables = scratch_.variables;
  variables.clear();
  for (CandidateSet rest = parents; rest != 0; rest &= rest - 1)
    variables.push_back(candidates_[std::countr_zero(rest)]);
  const Index last = std::ssize(variables);
  variables.push_back(target_);
  Matrix& swept = scratch_.matrix;
  swept.gather(score_.data.matrix, score_.data.size(), variables);
  for (Index i = 0; i < last; ++i) swept.sweep(i);

  const double unexplained = std::max(swept(last, last), kMinUnexplained);
  double penalty = 0;
  double best_gain = 1;
  CandidateSet worst = 0;
  Index i = 0;
  for (CandidateSet rest = parents; rest != 0; rest &= rest - 1, ++i) {
    const int k = std::countr_zero(rest);
    penalty += penalties_[k];
    const double without = unexplained - square(swept(i, last)) / swept(i, i);
    const double gain = unexplained / without / (1 - least_shares_[k]);
    if (gain > best_gain) {
      best_gain = gain;
      worst = CandidateSet{1} << k;
    }
  }
  if (worst != 0) return shrink(parents & ~worst);
  return {parents, score_.log_likelihood(portable::log(unexplained)) - penalty};
}

}  // namespace quadrat::bccd
