#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "bccd/support.hpp"
#include "core/bccd/cholesky.hpp"
#include "core/bccd/copula/imputation.hpp"
#include "core/bccd/search/order_search.hpp"
#include "core/bccd/search/sampler.hpp"

namespace quadrat::bccd {
namespace {

double log_determinant(const Correlations& data, const Variables& variables) {
  Cholesky factor;
  double sum = 0;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    std::vector<double> row;
    for (const Variable other : std::span(variables).first(i + 1))
      row.push_back(data.at(variables[i], other));
    sum += std::log(factor.add_row(row));
  }
  return sum;
}

double plain_family_score(const Score& score, Variable x, Variables parents) {
  double penalty = 0;
  for (const Variable parent : parents) penalty += score.penalty({parent, x});
  const double of_parents = log_determinant(score.data, parents);
  parents.push_back(x);
  return score.log_likelihood(log_determinant(score.data, parents) - of_parents) - penalty;
}

double log_likelihood_of(const MixedGraph& graph, const Score& score) {
  DistrictLikelihood likelihood(score);
  Walk walk(graph.size());
  double sum = 0;
  for (Variable x = 0; x < graph.size(); ++x) {
    const std::span district = walk.district(graph, x);
    sum += likelihood(graph, district) / static_cast<double>(district.size());
  }
  return sum;
}

MixedGraph graph_of(Index size, std::initializer_list<std::pair<Pair, EdgeType>> edges) {
  MixedGraph graph(size);
  for (const auto& [pair, type] : edges) graph.set(pair, type);
  return graph;
}

Correlations simulated_correlations(Index variables, Index rows, Index seed) {
  return correlations_of(table_of(simulate(variables, rows, seed), variables), Context());
}

constexpr EdgeType kInto = EdgeType::forward;
constexpr EdgeType kBoth = EdgeType::bidirected;

TEST(DistrictLikelihood, EqualsThatOfAnEquivalentDag) {
  for (Index seed = 0; seed < 30; ++seed) {
    const Correlations data = simulated_correlations(4, 2000, seed);
    const Score score(data);
    // The two have the same colliders, and so describe the same distributions.
    const MixedGraph mixed =
        graph_of(4, {{{0, 2}, kBoth}, {{1, 2}, kBoth}, {{3, 0}, kInto}, {{3, 2}, kInto}});
    const double wanted =
        score.log_likelihood(log_determinant(data, {3, 0}) + log_determinant(data, {0, 1, 2, 3}) -
                             log_determinant(data, {0, 1, 3}));
    EXPECT_NEAR(log_likelihood_of(mixed, score), wanted, 0.5) << seed;
  }
}

TEST(DistrictLikelihood, ReachesTheSaturatedOneOnTheModelsOwnCovariance) {
  // These are 0 -> 1 <-> 2 <- 3, which no DAG describes.
  const Correlations data{{"a", "b", "c", "d"},
                          {1, 0.6, 0, 0, 0.6, 1, 0.4, 0, 0, 0.4, 1, -0.5, 0, 0, -0.5, 1},
                          100'000};
  const Score score(data);
  const double saturated = score.log_likelihood(log_determinant(data, {0, 1, 2, 3}));
  EXPECT_NEAR(
      log_likelihood_of(graph_of(4, {{{0, 1}, kInto}, {{1, 2}, kBoth}, {{3, 2}, kInto}}), score),
      saturated, 0.5);
  EXPECT_LT(
      log_likelihood_of(graph_of(4, {{{0, 1}, kInto}, {{1, 2}, kInto}, {{3, 2}, kInto}}), score),
      saturated - 1000);
}

TEST(GrowShrink, ChoosesWhatPlainStepwiseSelectionDoes) {
  for (Index seed = 0; seed < 20; ++seed) {
    test::Dice dice(seed);
    const Correlations data = simulated_correlations(11, 500, seed);
    const Score score(data);
    const Variables candidates{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    const auto score_of_set = [&](CandidateSet set) {
      Variables parents = candidates;
      std::erase_if(parents, [&](Variable x) { return (set >> x & 1) == 0; });
      return plain_family_score(score, 10, parents);
    };
    const auto climb = [&](CandidateSet set, const auto& may_toggle) {
      for (CandidateSet before = ~set; before != set;) {
        before = set;
        for (const Variable x : candidates) {
          const CandidateSet bit = CandidateSet{1} << x;
          if ((may_toggle(before) & bit) != 0 && score_of_set(before ^ bit) > score_of_set(set))
            set = before ^ bit;
        }
      }
      return set;
    };
    GrowShrink::Scratch scratch;
    GrowShrink tree(score, 10, candidates, scratch);
    for (int trial = 0; trial < 20; ++trial) {
      const CandidateSet allowed = dice.bits() % 1024;
      const CandidateSet wanted =
          climb(climb(0, [&](CandidateSet set) { return allowed & ~set; }), std::identity());
      const GrowShrink::Family found = tree.best(allowed);
      EXPECT_EQ(found.parents, wanted) << seed;
      EXPECT_NEAR(found.score, score_of_set(wanted), 1e-8) << seed;
      EXPECT_EQ(tree.best(allowed ^ (dice.bits() % 1024 & ~found.deciding)).parents, wanted)
          << seed;
    }
  }
}

TEST(OrderSearch, FindsTheBestDagOfSmallModels) {
  constexpr Index kSize = 7;
  Index reached = 0;
  for (Index seed = 0; seed < 20; ++seed) {
    const Correlations data = simulated_correlations(kSize, 1000, seed);
    const Score score(data);
    // This is the dynamic programme of Silander and Myllymäki, over the sets that come first.
    std::vector<double> best(1 << kSize, -1e300);
    best[0] = 0;
    for (unsigned first = 0; first < best.size(); ++first) {
      for (unsigned set = first, is_last = 0; is_last == 0;
           is_last = set == 0 ? 1 : 0, set = (set - 1) & first) {
        Variables parents{0, 1, 2, 3, 4, 5, 6};
        std::erase_if(parents, [&](Variable x) { return (set >> x & 1) == 0; });
        for (Variable x = 0; x < kSize; ++x) {
          if ((first >> x & 1) == 0)
            best[first | 1U << x] = std::max(best[first | 1U << x],
                                             best[first] + plain_family_score(score, x, parents));
        }
      }
    }
    const std::vector<Variables> candidates = candidate_parents(score, Constraints(kSize), 1);
    Random random(seed);
    const MixedGraph dag = OrderSearch(score, candidates).run(12, random).dag;
    double found = 0;
    for (Variable x = 0; x < kSize; ++x) found += plain_family_score(score, x, dag[x].parents);
    EXPECT_LE(found, best.back() + 1e-6) << seed;
    reached += found > best.back() - 1 ? 1 : 0;
  }
  EXPECT_GE(reached, 16);
}

TEST(Sampler, VisitsEachGraphAsOftenAsItsScoreSays) {
  const Correlations data{{"a", "b", "c"}, {1, 0.4, 0.3, 0.4, 1, 0.35, 0.3, 0.35, 1}, 40};
  const Score score(data);
  const Constraints none(3);
  const PlausiblePairs all(3, {{0, 1}, {0, 2}, {1, 2}});
  Sampler sampler(score, none, all);
  sampler.start(MixedGraph(3));
  Random random(0);
  constexpr int kSweeps = 100'000;
  std::map<std::vector<EdgeType>, std::pair<double, double>> visits;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    sampler.sweep(1, random);
    std::vector<EdgeType> types;
    types.reserve(all.pairs.size());
    for (const Pair pair : all.pairs) types.push_back(sampler.graph().edge(pair));
    auto& [share, weight] = visits[types];
    share += 1.0 / kSweeps;
    if (weight != 0) continue;
    const auto count = [&](EdgeType type) {
      return static_cast<double>(std::ranges::count(types, type));
    };
    weight = std::exp(log_likelihood_of(sampler.graph(), score) -
                      (3 - count(EdgeType::none)) * score.penalty({0, 1}) - 1.5 * count(kBoth));
  }
  EXPECT_EQ(visits.size(), 56);
  double total = 0;
  for (const auto& [types, visit] : visits) total += visit.second;
  for (const auto& [types, visit] : visits) EXPECT_NEAR(visit.first, visit.second / total, 0.004);
}

TEST(TruncatedNormal, HasTheRightMean) {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  const auto density = [](double x) {
    return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi);
  };
  const auto above = [](double x) { return std::erfc(x / std::numbers::sqrt2) / 2; };
  Random random(0);
  for (const auto& [low, high] : {std::pair(-kFar, kFar),
                                  {-kFar, 0.2},
                                  {-1.0, 0.7},
                                  {-0.2, 3.0},
                                  {0.5, 1.5},
                                  {1.0, 3.0},
                                  {-kFar, -2.0},
                                  {9.0, kFar}}) {
    constexpr int kDraws = 100'000;
    double mean = 0;
    for (int draw = 0; draw < kDraws; ++draw) mean += truncated_normal(low, high, random) / kDraws;
    EXPECT_NEAR(mean, (density(low) - density(high)) / (above(low) - above(high)), 0.01) << low;
  }
}

}  // namespace
}  // namespace quadrat::bccd
