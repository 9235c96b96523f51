#include "core/bccd/search/posterior.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "core/bccd/search/order_search.hpp"

namespace quadrat::bccd {
namespace {

/// All but the first count sweeps of each chain.
struct Plan {
  Index chains;
  Index order_sweeps;
  Index warm_up;
  Index draws;
};
constexpr Plan kFullPlan{kMaxChains, 12, 6, 8};
constexpr Plan kLightPlan{4, 6, 4, 4};

/// Equivalent graphs have the same score but for rounding, which must not choose among them.
constexpr double kClearGain = 1e-3;

struct Chain {
  /// It begins as a DAG, and ends as the best graph that the chain has drawn.
  MixedGraph graph{0};
  double score = -std::numeric_limits<double>::infinity();
  std::vector<Pair> plausible;
};

bool has_sharp_peak(const Score& score, const std::vector<Variables>& candidates) {
  constexpr double kManyRows = 5000;
  // The variables of a graph with a mean degree of 3 have about half as many.
  constexpr std::size_t kManyCandidates = 30;
  std::size_t count = 0;
  for (const Variables& own : candidates) count += own.size();
  return score.samples() >= kManyRows && score.data.size() >= kManyVariables &&
         count < kManyCandidates * candidates.size();
}

std::vector<Chain> start_chains(const Score& score, const std::vector<Variables>& candidates,
                                const Plan& plan, const Context& context) {
  std::vector<Chain> chains(plan.chains);
  std::vector<std::optional<OrderSearch>> searches(context.threads());
  Progress progress(context, plan.chains);
  for_each_item(plan.chains, context.threads(), [&](int worker, Index number) {
    std::optional<OrderSearch>& search = searches[worker];
    if (!search) search.emplace(score, candidates);
    Random random(number);
    OrderSearch::Outcome outcome = search->run(plan.order_sweeps, random);
    chains[number] = {.graph = std::move(outcome.dag), .plausible = std::move(outcome.plausible)};
    progress.advance(1);
  });
  return chains;
}

void note_draw(const MixedGraph& graph, Index chain, Index draw, Posterior& posterior) {
  const std::uint32_t bit = 1U << draw;
  Walk above(graph.size());
  Walk below(graph.size());
  Variable walked = kNone;
  for (Index place = 0; place < std::ssize(posterior.of_pairs); ++place) {
    const auto [a, b] = posterior.plausible.pairs[place];
    if (std::exchange(walked, a) != a) {
      above.ancestors(graph, a);
      below.descendants(graph, a);
    }
    Posterior::OfPair& own = posterior.of_pairs[place];
    own.are_joined[chain] |= graph.edge({a, b}) != EdgeType::none ? bit : 0;
    own.a_causes[chain] |= below.contains(b) ? bit : 0;
    own.b_causes[chain] |= above.contains(b) ? bit : 0;
  }
}

void run_chain(Sampler& sampler, Index number, const Plan& plan, Chain& chain,
               Posterior& posterior) {
  constexpr double kWarm = 1.5;
  Random random(kMaxChains + number);
  sampler.start(chain.graph);
  for (Index sweep = 0; sweep < plan.warm_up; ++sweep) {
    if (sweep % 2 == 1) sampler.open_triangles();
    sampler.sweep(kWarm, random);
  }
  for (Index draw = 0; draw < plan.draws; ++draw) {
    sampler.sweep(1, random);
    note_draw(sampler.graph(), number, draw, posterior);
    if (sampler.score() <= chain.score + kClearGain) continue;
    chain.score = sampler.score();
    chain.graph = sampler.graph();
  }
}

}  // namespace

Posterior draw_posterior(const Correlations& data, const Constraints& constraints, Effort effort,
                         const Context& context) {
  Score score(data);
  const std::vector<Variables> candidates =
      candidate_parents(score, constraints, context.threads());
  const Plan plan =
      effort == Effort::light || has_sharp_peak(score, candidates) ? kLightPlan : kFullPlan;
  std::vector<Chain> chains = start_chains(score, candidates, plan, context);

  std::vector<Pair> pairs = constraints.required;
  double edges = 0;
  for (const Chain& chain : chains) {
    pairs.insert(pairs.end(), chain.plausible.begin(), chain.plausible.end());
    edges += static_cast<double>(chain.graph.pairs().size());
  }
  score.expect_edges(edges / static_cast<double>(plan.chains));
  Posterior posterior{score,
                      PlausiblePairs(data.size(), std::move(pairs)),
                      {},
                      plan.chains * plan.draws,
                      MixedGraph(0)};
  posterior.of_pairs.resize(posterior.plausible.pairs.size());

  std::vector<std::optional<Sampler>> samplers(context.threads());
  Progress progress(context, plan.chains);
  for_each_item(plan.chains, context.threads(), [&](int worker, Index number) {
    std::optional<Sampler>& sampler = samplers[worker];
    if (!sampler) sampler.emplace(score, constraints, posterior.plausible);
    run_chain(*sampler, number, plan, chains[number], posterior);
    progress.advance(1);
  });
  Chain* best = chains.data();
  for (Chain& chain : chains) best = chain.score > best->score + kClearGain ? &chain : best;
  posterior.best = std::move(best->graph);
  return posterior;
}

}  // namespace quadrat::bccd
