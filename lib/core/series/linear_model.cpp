#include "core/series/linear_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"

namespace quadrat {

LinearModel::LinearModel(Index observed, double degree, double hidden, Random& random)
    : observed_(observed),
      variables_(std::llround(static_cast<double>(observed) / (1 - hidden))),
      deviations_(variables_, 1) {
  constexpr double kMinWeight = 0.3;
  std::vector<Index> order(variables_);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  const double chance = degree / static_cast<double>(variables_ - 1);
  for (Index later = 1; later < variables_; ++later) {
    for (Index earlier = 0; earlier < later; ++earlier) {
      if (random.uniform() >= chance) continue;
      const double size = kMinWeight + (1 - kMinWeight) * random.uniform();
      edges_.push_back({order[earlier], order[later], random.uniform() < 0.5 ? -size : size});
    }
  }
}

LinearModel::LinearModel(std::span<const double> network, Index observed, Random& random)
    : observed_(observed),
      variables_(std::llround(std::sqrt(network.size()))),
      deviations_(variables_) {
  if (observed > variables_)
    throw InputError("--variables {}: the network has only {}; give fewer", observed, variables_);
  std::vector<Index> numbers(variables_);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::vector<Index> left = numbers;
  random.shuffle(numbers);
  const auto weight = [&](Index from, Index to) { return network[from * variables_ + to]; };
  std::vector<Index> parents_left(variables_);
  for (Index entry = 0; entry < std::ssize(network); ++entry) {
    const bool is_variance = entry / variables_ == entry % variables_;
    if (!std::isfinite(network[entry]) || (is_variance && network[entry] <= 0))
      throw InputError(
          "--network needs a weight or 0 in each cell, and positive variances on its diagonal");
    parents_left[entry % variables_] += !is_variance && network[entry] != 0 ? 1 : 0;
  }
  while (!left.empty()) {
    const auto ready = std::ranges::find(left, 0, [&](Index x) { return parents_left[x]; });
    if (ready == left.end()) throw InputError("--network has a cycle; remove one of its edges");
    const Index from = *ready;
    left.erase(ready);
    deviations_[numbers[from]] = std::sqrt(weight(from, from));
    for (const Index to : left) {
      if (weight(from, to) == 0) continue;
      edges_.push_back({numbers[from], numbers[to], weight(from, to)});
      --parents_left[to];
    }
  }
}

void LinearModel::sample(std::span<double> rows, Random& random) const {
  std::vector<double> values(variables_);
  for (auto row = rows.begin(); row != rows.end(); row += observed_) {
    for (Index i = 0; i < variables_; ++i) values[i] = deviations_[i] * random.normal();
    for (const Edge& edge : edges_) values[edge.to] += edge.weight * values[edge.from];
    std::copy_n(values.begin(), observed_, row);
  }
}

}  // namespace quadrat
