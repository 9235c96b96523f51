#include "core/series/linear_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quadrat {

LinearModel::LinearModel(Index observed, double degree, double hidden, Random& random)
    : observed_(observed), variables_(std::llround(static_cast<double>(observed) / (1 - hidden))) {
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

void LinearModel::sample(std::span<double> rows, Random& random) const {
  std::vector<double> values(variables_);
  for (auto row = rows.begin(); row != rows.end(); row += observed_) {
    for (double& value : values) value = random.normal();
    for (const Edge& edge : edges_) values[edge.to] += edge.weight * values[edge.from];
    std::copy_n(values.begin(), observed_, row);
  }
}

}  // namespace quadrat
