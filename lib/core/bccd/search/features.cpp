#include "core/bccd/search/features.hpp"

#include <algorithm>
#include <functional>

namespace quadrat::bccd {
namespace {

double log1p(double x) {
  return portable::log(1 + x);
}

/// A share of 0 or 1 only says that the chains met no exception.
double logit_of_share(double share) {
  return portable::log((share + 0.02) / (1.02 - share));
}

void add_new(Variables& list, const Variables& more) {
  for (const Variable x : more) {
    if (std::ranges::find(list, x) == list.end()) list.push_back(x);
  }
}

}  // namespace

Features::Features(const Posterior& posterior)
    : posterior_(posterior),
      best_(partial_ancestral_graph(posterior.best)),
      around_(posterior.best.size()) {
  constexpr double kWeakStatistic = 20;
  constexpr std::size_t kMaxNeighbours = 10;
  std::vector<std::pair<double, Pair>> edges;
  Matrix scratch;
  for (Index place = 0; place < std::ssize(posterior.of_pairs); ++place) {
    const double share = share_of(place);
    if (share == 0) continue;
    const Pair pair = posterior.plausible.pairs[place];
    const double given_parents = statistic_given_parents(pair, scratch);
    const double weak = share * kWeakStatistic / (kWeakStatistic + given_parents);
    for (const Variable x : {pair.a, pair.b}) {
      around_[x].degree += share;
      around_[x].doubtful += 4 * share * (1 - share);
      around_[x].weak += weak;
    }
    mean_degree_ += share;
    weak_share_ += weak;
    triangle_share_ += share * triangles_at(place);
    bidirected_share_ += std::max(share - posterior.share(posterior.causes(pair)) -
                                      posterior.share(posterior.causes(pair.reversed())),
                                  0.0);
    if (share > 0.5) edges.emplace_back(given_parents, pair);
  }
  weak_share_ = (weak_share_ + 0.5) / (mean_degree_ + 1);
  triangle_share_ /= mean_degree_ + 1;
  bidirected_share_ = (bidirected_share_ + 0.5) / (mean_degree_ + 5);
  mean_degree_ *= 2.0 / posterior.best.size();
  std::ranges::sort(edges, std::greater());
  if (!edges.empty()) median_statistic_ = edges[edges.size() / 2].first;
  for (const auto& [strength, pair] : edges) {
    for (const auto [x, other] : {pair, pair.reversed()}) {
      if (around_[x].neighbours.size() < kMaxNeighbours) around_[x].neighbours.push_back(other);
    }
  }
}

EdgeFeatures Features::of_edge(Index place, Matrix& scratch) const {
  const Pair pair = posterior_.plausible.pairs[place];
  const auto [given_parents, given_nothing, least_near_parents, least_near_nothing] =
      tests(pair, scratch);
  const Surroundings& a = around_[pair.a];
  const Surroundings& b = around_[pair.b];
  return {logit_of_share(share_of(place)),
          log1p(given_parents),
          log1p(given_nothing),
          log1p(least_near_parents),
          log1p(least_near_nothing),
          log1p(triangles_at(place)),
          log1p(std::min(a.degree, b.degree)),
          log1p(std::max(a.degree, b.degree)),
          log1p(a.doubtful + b.doubtful),
          log1p(a.weak + b.weak),
          portable::log(posterior_.score.data.effective_samples(pair.a, pair.b)),
          log1p(median_statistic_),
          mean_degree_,
          weak_share_,
          log1p(triangle_share_),
          bidirected_share_,
          posterior_.score.log_odds(),
          portable::log(static_cast<double>(posterior_.draw_count))};
}

CauseFeatures Features::of_cause(Pair pair, const EdgeFeatures& edge) const {
  const Pair reverse = pair.reversed();
  const auto [for_collider_at_a, against_collider_at_a] = collider_evidence(reverse);
  const auto [for_collider_at_b, against_collider_at_b] = collider_evidence(pair);
  const Mark mark = mark_in_best(reverse);
  CauseFeatures all{logit_of_share(posterior_.share(posterior_.causes(pair))),
                    logit_of_share(posterior_.share(posterior_.causes(reverse))),
                    mark == Mark::tail ? 1.0 : 0.0,
                    mark == Mark::arrowhead ? 1.0 : 0.0,
                    mark_in_best(pair) == Mark::arrowhead ? 1.0 : 0.0,
                    log1p(around_[pair.a].degree) - log1p(around_[pair.b].degree),
                    log1p(around_[pair.a].weak) - log1p(around_[pair.b].weak),
                    for_collider_at_a,
                    against_collider_at_a,
                    for_collider_at_b,
                    against_collider_at_b};
  std::ranges::copy_backward(edge, all.end());
  return all;
}

double Features::share_of(Index place) const {
  return posterior_.share(posterior_.of_pairs[place].are_joined);
}

double Features::triangles_at(Index place) const {
  double triangles = 0;
  for (const auto [one, two] : posterior_.plausible.triangles[place])
    triangles += share_of(one) * share_of(two);
  return triangles;
}

double Features::statistic(Pair pair, double covariance, double variances) const {
  const double unexplained = 1 - square(covariance) / std::max(variances, square(kMinUnexplained));
  return -posterior_.score.data.effective_samples(pair.a, pair.b) *
         portable::log(std::max(unexplained, kMinUnexplained));
}

Variables Features::with_parents(Pair pair) const {
  Variables variables{pair.a, pair.b};
  for (const Variable x : {pair.a, pair.b}) add_new(variables, posterior_.best[x].parents);
  variables.resize(std::min(std::ssize(variables), 2 + 2 * posterior_.score.max_parents()));
  return variables;
}

double Features::statistic_given_parents(Pair pair, Matrix& swept) const {
  const Variables variables = with_parents(pair);
  swept.gather(posterior_.score.data.matrix, posterior_.score.data.size(), variables);
  for (Index x = 2; x < std::ssize(variables); ++x) swept.sweep(x);
  return statistic(pair, swept(0, 1), swept(0, 0) * swept(1, 1));
}

std::array<double, 4> Features::tests(Pair pair, Matrix& swept) const {
  Variables variables = with_parents(pair);
  const Index end_of_parents = std::ssize(variables);
  for (const Variable x : {pair.a, pair.b}) add_new(variables, around_[x].neighbours);

  const auto present = [&] { return statistic(pair, swept(0, 1), swept(0, 0) * swept(1, 1)); };
  // Each step adds to the given variables, or takes from them, the one that lowers it most.
  const auto lowered = [&] {
    constexpr int kMaxSteps = 4;
    for (int step = 0; step < kMaxSteps; ++step) {
      double least = square(swept(0, 1)) / (swept(0, 0) * swept(1, 1)) - 1e-12;
      Index best = 0;
      for (Index x = 2; x < std::ssize(variables); ++x) {
        const auto after = [&](Index i, Index j) {
          return swept(i, j) - swept(i, x) * swept(j, x) / swept(x, x);
        };
        const double share = square(after(0, 1)) / (after(0, 0) * after(1, 1));
        if (share >= 0 && share < least) std::tie(least, best) = std::pair(share, x);
      }
      if (best == 0) break;
      swept.sweep(best);
    }
    return present();
  };
  const Correlations& data = posterior_.score.data;
  swept.gather(data.matrix, data.size(), variables);
  const double given_nothing = present();
  const double least_near_nothing = lowered();
  swept.gather(data.matrix, data.size(), variables);
  for (Index x = 2; x < end_of_parents; ++x) swept.sweep(x);
  const double given_parents = present();
  return {given_parents, given_nothing, lowered(), least_near_nothing};
}

std::array<double, 2> Features::collider_evidence(Pair pair) const {
  const Correlations& data = posterior_.score.data;
  const auto [a, b] = pair;
  std::array<double, 2> most{};
  for (const Variable c : around_[b].neighbours) {
    if (c == a || posterior_.best.edge({a, c}) != EdgeType::none) continue;
    const double given_b = statistic({a, c}, data.at(a, c) - data.at(a, b) * data.at(b, c),
                                     (1 - square(data.at(a, b))) * (1 - square(data.at(b, c))));
    const double rise = log1p(given_b) - log1p(statistic({a, c}, data.at(a, c), 1));
    most = {std::max(most[0], rise), std::max(most[1], -rise)};
  }
  return most;
}

Mark Features::mark_in_best(Pair pair) const {
  const auto found = std::ranges::lower_bound(best_, pair.ascending(), {}, &MarkedEdge::pair);
  if (found == best_.end() || found->pair != pair.ascending()) return Mark::none;
  return pair.a < pair.b ? found->at_b : found->at_a;
}

}  // namespace quadrat::bccd
