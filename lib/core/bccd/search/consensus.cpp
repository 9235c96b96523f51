#include "core/bccd/search/consensus.hpp"

#include <algorithm>
#include <limits>

namespace quadrat::bccd {
namespace {

constexpr std::array kEdgeTypes{EdgeType::forward, EdgeType::backward, EdgeType::bidirected};

/// The colliders decide the equivalence class, and so count for more than a single mark.
constexpr double kWeightOfMark = 0.2;

/// Orients a skeleton by simulated annealing. Each edge has two ends, that at its a first.
class Orienter {
 public:
  Orienter(const Posterior& posterior, const std::vector<PairReliability>& reliabilities,
           const Constraints& constraints, const std::vector<Pair>& skeleton)
      : graph_(posterior.best.size()), check_(graph_.size(), constraints) {
    // Part of an ancestral graph is ancestral, and any pair can then be joined in some way.
    for (const Pair pair : skeleton) graph_.set(pair, posterior.best.edge(pair));
    for (const Pair pair : skeleton) {
      for (const EdgeType type : kEdgeTypes) {
        if (graph_.edge(pair) == EdgeType::none) try_type(pair, type);
      }
    }
    pairs_ = graph_.pairs();
    ends_.resize(2 * pairs_.size());
    std::vector<std::vector<Index>> ends_at(graph_.size());
    for (Index end = 0; end < std::ssize(ends_); ++end) {
      const auto [other, own] = pair_of(end);
      ends_[end].is_arrowhead = graph_.mark({other, own}) == Mark::arrowhead;
      const Draws& causes = posterior.causes({own, other});
      ends_[end].reward = kWeightOfMark * (1 - 2 * reliability_of_mark(posterior, reliabilities,
                                                                       {other, own}, Mark::tail));
      for (const Index earlier : ends_at[own]) {
        const Variable third = pair_of(earlier).a;
        if (graph_.edge({other, third}) != EdgeType::none) continue;
        Draws causes_either = posterior.causes({own, third});
        for (Index chain = 0; chain < kMaxChains; ++chain) causes_either[chain] |= causes[chain];
        const double reward = 1 - 2 * posterior.share(causes_either);
        ends_[end].colliders.push_back({earlier, reward});
        ends_[earlier].colliders.push_back({end, reward});
      }
      ends_at[own].push_back(end);
    }
  }

  /// The start is good already. The temperature lets it cross the plateaus between equivalent
  /// graphs, and is too low to undo a firm collider.
  void anneal(Random& random) {
    constexpr int kWarmSweeps = 12;
    constexpr int kColdSweeps = 4;
    constexpr double kHottest = 0.08;
    for (int left = kWarmSweeps; left > -kColdSweeps; --left) {
      check_cancellation();
      const double temperature = kHottest * std::max(left, 0) / kWarmSweeps;
      for (Index edge = 0; edge < std::ssize(pairs_); ++edge) {
        const std::size_t first = random.below(kEdgeTypes.size());
        for (std::size_t k = 0; k < kEdgeTypes.size(); ++k)
          propose(edge, kEdgeTypes[(first + k) % kEdgeTypes.size()],
                  temperature * random.exponential());
      }
    }
  }

  /// Makes the present mark at b dearer.
  void discourage(Pair pair) {
    const auto found = std::ranges::lower_bound(pairs_, pair.ascending());
    if (found == pairs_.end() || *found != pair.ascending()) return;
    constexpr double kStep = 0.3;
    End& end = ends_[2 * (found - pairs_.begin()) + (pair.a < pair.b ? 1 : 0)];
    end.reward += end.is_arrowhead ? -kStep : kStep;
  }

  [[nodiscard]] const MixedGraph& graph() const { return graph_; }

 private:
  struct Collider {
    Index other_end;
    double reward;
  };
  struct End {
    bool is_arrowhead;
    /// An arrowhead gains this, and the rewards of the unshielded colliders that it completes.
    double reward;
    std::vector<Collider> colliders;
  };

  /// The end is at its b.
  [[nodiscard]] Pair pair_of(Index end) const {
    const Pair pair = pairs_[end / 2];
    return end % 2 == 1 ? pair : pair.reversed();
  }

  [[nodiscard]] double gain_of(Index number, bool is_arrowhead) const {
    const End& end = ends_[number];
    if (end.is_arrowhead == is_arrowhead) return 0;
    double gain = end.reward;
    for (const auto [other, reward] : end.colliders) gain += ends_[other].is_arrowhead ? reward : 0;
    return is_arrowhead ? gain : -gain;
  }

  void propose(Index edge, EdgeType type, double tolerance) {
    const std::array arrowheads{type != EdgeType::forward, type != EdgeType::backward};
    const double gain = gain_of(2 * edge, arrowheads[0]) + gain_of(2 * edge + 1, arrowheads[1]);
    if (gain < -tolerance || type == graph_.edge(pairs_[edge]) || !try_type(pairs_[edge], type))
      return;
    ends_[2 * edge].is_arrowhead = arrowheads[0];
    ends_[2 * edge + 1].is_arrowhead = arrowheads[1];
  }

  bool try_type(Pair pair, EdgeType type) {
    const EdgeType old = graph_.set(pair, type);
    if (check_.accepts(graph_, pair)) return true;
    graph_.set(pair, old);
    return false;
  }

  MixedGraph graph_;
  AncestralCheck check_;
  std::vector<Pair> pairs_;
  std::vector<End> ends_;
};

}  // namespace

double reliability_of_mark(const Posterior& posterior,
                           const std::vector<PairReliability>& reliabilities, Pair end, Mark mark) {
  const Index place = posterior.plausible.place_of(end);
  // An edge that only makes the graph maximal may be no plausible pair.
  if (place == std::ssize(reliabilities)) return 0;
  const double causes =
      end.a < end.b ? reliabilities[place].b_causes : reliabilities[place].a_causes;
  return mark == Mark::tail ? causes : 1 - causes;
}

std::vector<MarkedEdge> consensus_graph(const Posterior& posterior,
                                        const std::vector<PairReliability>& reliabilities,
                                        const Constraints& constraints, double least_for_edge) {
  std::vector<Pair> skeleton;
  for (std::size_t place = 0; place < reliabilities.size(); ++place) {
    if (reliabilities[place].edge >= least_for_edge)
      skeleton.push_back(posterior.plausible.pairs[place]);
  }
  const auto is_known = [&](Pair end) {
    return !constraints.may_be_parent(end.reversed()) || constraints.is_required(end) ||
           constraints.is_required(end.reversed());
  };
  const auto is_doubtful = [&](Pair end, Mark mark) {
    return mark != Mark::circle && reliability_of_mark(posterior, reliabilities, end, mark) <= 0.5;
  };
  Orienter orienter(posterior, reliabilities, constraints, skeleton);
  Random random(0);
  std::vector<MarkedEdge> best;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  constexpr int kMaxRounds = 10;
  // The rules may show a mark that is more likely wrong than right. Each round discourages those.
  for (int round = 0; round < kMaxRounds && fewest > 0; ++round) {
    orienter.anneal(random);
    MixedGraph graph = orienter.graph();
    make_maximal(graph);
    std::vector<MarkedEdge> edges = partial_ancestral_graph(graph, is_known);
    std::vector<Pair> doubtful;
    for (const auto& [pair, at_a, at_b] : edges) {
      if (is_doubtful(pair, at_b)) doubtful.push_back(pair);
      if (is_doubtful(pair.reversed(), at_a)) doubtful.push_back(pair.reversed());
    }
    for (const Pair end : doubtful) orienter.discourage(end);
    if (doubtful.size() < fewest) {
      fewest = doubtful.size();
      best = std::move(edges);
    }
  }
  return best;
}

}  // namespace quadrat::bccd
