#include "core/bccd/search/order_search.hpp"

#include <algorithm>
#include <bit>

#include "core/base/threads.hpp"

namespace quadrat::bccd {

OrderSearch::OrderSearch(const Score& score, const std::vector<Variables>& candidates)
    : score_(score), candidates_(candidates), relations_(candidates.size()) {
  const auto relation = [&](Variable x, Variable other) -> Relation& {
    const auto found = std::ranges::find(relations_[x], other, &Relation::other);
    return found != relations_[x].end() ? *found : relations_[x].emplace_back(Relation{other});
  };
  trees_.reserve(candidates.size());
  for (Variable x = 0; x < std::ssize(candidates); ++x) {
    trees_.emplace_back(score, x, candidates[x], scratch_);
    for (std::size_t k = 0; k < candidates[x].size(); ++k) {
      relation(x, candidates[x][k]).bit_of_other = CandidateSet{1} << k;
      relation(candidates[x][k], x).own_bit = CandidateSet{1} << k;
    }
  }
}

OrderSearch::Outcome OrderSearch::run(Index sweeps, Random& random) {
  Variables turns = all_variables(std::ssize(candidates_));
  random.shuffle(turns);
  places_.assign(turns.begin(), turns.end());
  earlier_.assign(turns.size(), 0);
  families_.resize(turns.size());
  for (const Variable x : turns) {
    for (const Relation& relation : relations_[x]) {
      if (places_[relation.other] < places_[x]) earlier_[x] |= relation.bit_of_other;
    }
    families_[x] = trees_[x].best(earlier_[x]);
  }

  // A wrong order costs a few more edges, so their penalty sets the scale of the temperature.
  const double hottest = score_.usual_penalty();
  constexpr double kColdest = 0.3;
  std::vector<CandidateSet> plausible(turns.size());
  for (Index left = sweeps - 1; left >= 0; --left) {
    const double temperature =
        kColdest + hottest * static_cast<double>(left) / static_cast<double>(sweeps);
    random.shuffle(turns);
    for (const Variable x : turns) {
      check_cancellation();
      move(x, temperature, random);
    }
    number_places();
    if (10 * left >= 3 * sweeps) continue;
    for (const Variable x : turns) plausible[x] |= families_[x].parents;
  }

  constexpr double kNearlyWorthIt = 0.4;
  Outcome outcome{MixedGraph(std::ssize(turns))};
  std::vector<Pair> edges;
  for (const Variable x : turns) {
    const CandidateSet parents = families_[x].parents;
    list(x, parents, edges);
    list(x, plausible[x] | (earlier_[x] & trees_[x].promising(parents, kNearlyWorthIt)),
         outcome.plausible);
  }
  for (const Pair edge : edges) outcome.dag.set(edge, EdgeType::forward);
  return outcome;
}

void OrderSearch::number_places() {
  Variables order = all_variables(std::ssize(places_));
  std::ranges::sort(order, {}, [&](Variable x) { return std::pair(places_[x], x); });
  for (std::size_t place = 0; place < order.size(); ++place)
    places_[order[place]] = static_cast<double>(place);
}

void OrderSearch::move(Variable x, double temperature, Random& random) {
  std::vector<Relation>& related = relations_[x];
  if (related.empty()) return;
  std::ranges::sort(related, {}, [&](const Relation& relation) {
    return std::pair(places_[relation.other], relation.other);
  });

  // Gap k lies before the related variable k. The scores leave out a common term.
  gap_scores_.clear();
  CandidateSet earlier = 0;
  GrowShrink::Family own = trees_[x].best(earlier);
  double of_others = 0;
  for (const auto& [other, bit_of_other, own_bit] : related) {
    gap_scores_.push_back(of_others + own.score);
    earlier |= bit_of_other;
    if ((own.deciding & bit_of_other) != 0) own = trees_[x].best(earlier);
    if ((families_[other].deciding & own_bit) == 0) continue;
    const double change =
        trees_[other].best(earlier_[other] ^ own_bit).score - families_[other].score;
    of_others += (earlier_[other] & own_bit) != 0 ? change : -change;
  }
  gap_scores_.push_back(of_others + own.score);

  constexpr double kNegligible = -12;
  const double best = std::ranges::max(gap_scores_);
  double total = 0;
  for (double& value : gap_scores_) {
    const double exponent = (value - best) / temperature;
    total += exponent > kNegligible ? portable::exp(exponent) : 0;
    value = total;
  }
  const Index gap =
      std::ranges::upper_bound(gap_scores_, total * random.uniform()) - gap_scores_.begin();

  const double low = gap > 0 ? places_[related[gap - 1].other] : places_[related[0].other] - 1;
  const double high = gap < std::ssize(related) ? places_[related[gap].other] : low + 1;
  places_[x] = low + (high - low) * (0.25 + random.uniform() / 2);
  earlier_[x] = 0;
  for (Index k = 0; k < std::ssize(related); ++k) {
    const auto& [other, bit_of_other, own_bit] = related[k];
    if (k < gap) earlier_[x] |= bit_of_other;
    const CandidateSet before_other =
        k < gap ? earlier_[other] & ~own_bit : earlier_[other] | own_bit;
    if (((std::exchange(earlier_[other], before_other) ^ before_other) &
         families_[other].deciding) != 0)
      families_[other] = trees_[other].best(before_other);
  }
  families_[x] = trees_[x].best(earlier_[x]);
}

void OrderSearch::list(Variable x, CandidateSet set, std::vector<Pair>& pairs) const {
  for (; set != 0; set &= set - 1) pairs.push_back({candidates_[x][std::countr_zero(set)], x});
}

}  // namespace quadrat::bccd
