#include "core/bccd/search/sampler.hpp"

#include <algorithm>
#include <limits>

#include "core/base/threads.hpp"

namespace quadrat::bccd {
namespace {

/// A district takes time in the fourth power of its size, and larger ones found no better graphs.
constexpr std::size_t kMaxDistrict = 5;

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

}  // namespace

PlausiblePairs::PlausiblePairs(Index variables, std::vector<Pair> all) : pairs(std::move(all)) {
  for (Pair& pair : pairs) pair = pair.ascending();
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  std::vector<Variables> around(variables);
  for (const auto [a, b] : pairs) {
    around[a].push_back(b);
    around[b].push_back(a);
  }
  Variables common;
  for (const auto [a, b] : pairs) {
    common.clear();
    std::ranges::set_intersection(around[a], around[b], std::back_inserter(common));
    auto& own = triangles.emplace_back();
    for (const Variable c : common) {
      own.push_back({static_cast<std::int32_t>(place_of({a, c})),
                     static_cast<std::int32_t>(place_of({b, c}))});
    }
  }
}

Index PlausiblePairs::place_of(Pair pair) const {
  const auto found = std::ranges::lower_bound(pairs, pair.ascending());
  return found != pairs.end() && *found == pair.ascending() ? found - pairs.begin()
                                                            : std::ssize(pairs);
}

Sampler::Sampler(const Score& score, const Constraints& constraints,
                 const PlausiblePairs& plausible)
    : constraints_(constraints),
      plausible_(plausible),
      likelihood_(score),
      check_(score.data.size(), constraints),
      district_(score.data.size()),
      graph_(0) {
  for (const Pair pair : plausible.pairs) {
    penalties_.push_back(score.penalty(pair));
    overstatements_.push_back(score.overstatement(pair));
  }
}

void Sampler::start(const MixedGraph& dag) {
  graph_ = MixedGraph(dag.size());
  for (const Pair pair : constraints_.required) graph_.set(pair, EdgeType::forward);
  for (const Pair pair : dag.pairs()) {
    const EdgeType old = graph_.set(pair, dag.edge(pair));
    if (!check_.accepts(graph_, pair)) graph_.set(pair, old);
  }
  total_ = 0;
  types_.clear();
  for (Index place = 0; place < std::ssize(plausible_.pairs); ++place) {
    types_.push_back(graph_.edge(plausible_.pairs[place]));
    total_ -= penalty(place, types_.back());
  }
  shares_.clear();
  for (Variable x = 0; x < graph_.size(); ++x) {
    shares_.push_back(likelihood_(graph_, {&x, 1}));
    total_ += shares_.back();
  }
}

void Sampler::open_triangles() {
  for (Index place = 0; place < std::ssize(types_); ++place) {
    for (const auto [one, two] : plausible_.triangles[place]) {
      if (types_[one] == EdgeType::none || types_[two] == EdgeType::none) continue;
      const std::array<Change, 3> changes{
          {{one, EdgeType::bidirected}, {place, EdgeType::none}, {two, EdgeType::bidirected}}};
      const std::span<const Change> all(changes);
      for (const std::span tried : {all.first(2), all.last(2), all}) {
        if (types_[place] != EdgeType::none) propose(tried, 0);
      }
    }
  }
}

void Sampler::sweep(double temperature, Random& random) {
  check_cancellation();
  const auto other_than_now = [&](Index place) {
    const auto now = static_cast<std::size_t>(types_[place]);
    return Change{place, static_cast<EdgeType>((now + 1 + random.below(3)) % 4)};
  };
  for (Index place = 0; place < std::ssize(types_); ++place) {
    std::array<Change, 3> changes{other_than_now(place)};
    propose(std::span(changes).first(1), temperature * random.exponential());
    const auto& triangles = plausible_.triangles[place];
    if (triangles.empty()) continue;
    auto [second, third] = triangles[random.below(triangles.size())];
    if (random.below(2) == 0) std::swap(second, third);
    // With fewer than two sides before or after, single changes serve as well.
    const auto has_two_sides = [](std::initializer_list<EdgeType> sides) {
      return std::ranges::count(sides, EdgeType::none) < 2;
    };
    if (!has_two_sides({types_[place], types_[second], types_[third]})) continue;
    changes = {other_than_now(place), other_than_now(second), other_than_now(third)};
    const bool changes_all = random.uniform() < 0.3;
    if (has_two_sides(
            {changes[0].type, changes[1].type, changes_all ? changes[2].type : types_[third]}))
      propose(std::span(changes).first(changes_all ? 3 : 2), temperature * random.exponential());
  }
}

void Sampler::propose(std::span<const Change> changes, double tolerance) {
  double gain = 0;
  double overstatement = 1;
  for (const auto [place, type] : changes) {
    overstatement = std::max(overstatement, overstatements_[place]);
    gain += penalty(place, types_[place]) - penalty(place, type);
    graph_.set(plausible_.pairs[place], type);
  }
  const bool is_ancestral = std::ranges::all_of(changes, [&](const Change& change) {
    return check_.accepts(graph_, plausible_.pairs[change.place]);
  });
  gain += is_ancestral ? refit(changes) : kImpossible;
  if (gain > -tolerance * overstatement) {
    total_ += gain;
    for (const auto [place, type] : changes) types_[place] = type;
    for (const auto& [x, share] : new_shares_) shares_[x] = share;
  } else {
    for (const Change& change : changes)
      graph_.set(plausible_.pairs[change.place], types_[change.place]);
  }
}

double Sampler::refit(std::span<const Change> changes) {
  // The districts of the changed pairs hold the same variables as before, if taken together.
  new_shares_.clear();
  double gain = 0;
  for (const Change& change : changes) {
    const auto [a, b] = plausible_.pairs[change.place];
    for (const Variable end : {a, b}) {
      if (std::ranges::any_of(new_shares_, [&](const auto& done) { return done.first == end; }))
        continue;
      const std::span members = district_.district(graph_, end);
      if (members.size() > kMaxDistrict) return kImpossible;
      const double share = likelihood_(graph_, members) / static_cast<double>(members.size());
      for (const Variable x : members) {
        gain += share - shares_[x];
        new_shares_.emplace_back(x, share);
      }
    }
  }
  return gain;
}

double Sampler::penalty(Index place, EdgeType type) const {
  // A hidden cause is taken to be less likely than a direct effect.
  constexpr double kAgainstHiddenCause = 1.5;
  if (type == EdgeType::none) return 0;
  return penalties_[place] +
         (type == EdgeType::bidirected ? kAgainstHiddenCause * overstatements_[place] : 0);
}

}  // namespace quadrat::bccd
