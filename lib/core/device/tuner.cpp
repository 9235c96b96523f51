#include "core/device/tuner.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>
#include <utility>

namespace quadrat {
namespace {

constexpr Index kStepsPerTry = 10;
constexpr Index kStepsToForget = 150;
constexpr Index kFirstTries = 15;

}  // namespace

Tuner::Tuner(Index candidates, Strategy strategy, std::uint64_t seed)
    : strategy_(strategy), order_(candidates), costs_(candidates) {
  std::iota(order_.begin(), order_.end(), 0);
  // std::shuffle differs between libraries.
  std::mt19937_64 random(seed);
  for (std::size_t left = order_.size(); left > 1; --left)
    std::swap(order_[left - 1], order_[random() % left]);
}

Index Tuner::steps_until_next_try() const {
  if (strategy_ == Strategy::random) return 1;
  if (strategy_ == Strategy::epsilon_first)
    return tries_ + 1 < kFirstTries ? 1 : std::numeric_limits<Index>::max() / 2;
  return kStepsPerTry + (strategy_ == Strategy::epsilon_decreasing ? tries_ : 0);
}

Index Tuner::choose() {
  if (strategy_ == Strategy::vw_greedy && step_ % kStepsToForget == 0)
    std::ranges::fill(costs_, Costs());
  if (step_++ < next_try_) return best();
  next_try_ += steps_until_next_try();
  return order_[tries_++ % std::ssize(order_)];
}

void Tuner::report(Index candidate, double cost) {
  costs_[candidate].sum += cost;
  ++costs_[candidate].count;
}

Index Tuner::best() const {
  const auto mean = [](const Costs& costs) {
    return costs.count == 0 ? std::numeric_limits<double>::infinity()
                            : costs.sum / static_cast<double>(costs.count);
  };
  return std::ranges::min_element(costs_, {}, mean) - costs_.begin();
}

}  // namespace quadrat
