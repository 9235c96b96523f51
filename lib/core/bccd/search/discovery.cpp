#include "core/bccd/search/discovery.hpp"

#include <algorithm>

#include "core/base/memory.hpp"
#include "core/bccd/search/consensus.hpp"

namespace quadrat::bccd {
namespace {

void make_certain_what_is_known(const Constraints& constraints, const std::vector<Pair>& pairs,
                                std::vector<PairReliability>& reliabilities) {
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    const Pair pair = pairs[place];
    PairReliability& own = reliabilities[place];
    if (!constraints.may_cause(pair)) own.a_causes = 0;
    if (!constraints.may_cause(pair.reversed())) own.b_causes = 0;
    if (constraints.is_required(pair)) own = {1, 1, 0};
    if (constraints.is_required(pair.reversed())) own = {1, 0, 1};
  }
}

}  // namespace

Discovery discover(const Correlations& data, const Knowledge& knowledge, double threshold,
                   Effort effort, const Context& context) {
  const int threads = context.threads();
  const Variables order = canonical_order(data);
  const Correlations ordered = data.in_order(order, threads);
  const Constraints constraints(knowledge, order);
  const Posterior posterior = draw_posterior(ordered, constraints, effort, context);
  const std::vector<Pair>& pairs = posterior.plausible.pairs;
  std::vector<PairReliability> reliabilities = calibrated(posterior, threads);
  make_certain_what_is_known(constraints, pairs, reliabilities);

  const Index entries = std::ssize(data.matrix);
  Discovery found{data.size(), large_vector<Index>(entries, 0, threads),
                  large_vector(entries, 1.0, threads), large_vector(entries, 0.0, threads)};
  const auto place_of = [&](Pair pair) { return found.place_of({order[pair.a], order[pair.b]}); };
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    for (const Pair pair : {pairs[place], pairs[place].reversed()})
      found.no_edge[place_of(pair)] = 1 - reliabilities[place].edge;
  }
  const auto show = [&](Pair end, Mark mark) {
    const double reliability = reliability_of_mark(posterior, reliabilities, end, mark);
    const bool is_shown = mark != Mark::circle && reliability > threshold;
    found.adjacency[place_of(end)] = static_cast<Index>(is_shown ? mark : Mark::circle);
    if (is_shown)
      found.causes[place_of(end.reversed())] = mark == Mark::tail ? reliability : -reliability;
  };
  const double least = least_reliability_of_edges(threshold);
  const std::vector<MarkedEdge> edges =
      consensus_graph(posterior, reliabilities, constraints, least);
  std::vector<double> of_bidirected(order.size(), 1);
  for (const auto& [pair, at_a, at_b] : edges) {
    show(pair, at_b);
    show(pair.reversed(), at_a);
    if (at_a != Mark::arrowhead || at_b != Mark::arrowhead ||
        1 - found.no_edge[place_of(pair)] < least)
      continue;
    const double both =
        std::min(reliability_of_mark(posterior, reliabilities, pair, at_b),
                 reliability_of_mark(posterior, reliabilities, pair.reversed(), at_a));
    for (const Variable x : {pair.a, pair.b}) of_bidirected[x] = std::min(of_bidirected[x], both);
  }
  // A weaker edge is there because a path of bidirected edges makes its ends inseparable. The
  // search need not have drawn it, so it has at least the reliability of the arrowheads at its
  // ends.
  for (const MarkedEdge& edge : edges) {
    const double implied =
        std::min({of_bidirected[edge.pair.a], of_bidirected[edge.pair.b], least});
    for (const Pair pair : {edge.pair, edge.pair.reversed()})
      found.no_edge[place_of(pair)] = std::min(found.no_edge[place_of(pair)], 1 - implied);
  }
  return found;
}

}  // namespace quadrat::bccd
