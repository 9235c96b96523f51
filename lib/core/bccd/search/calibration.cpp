#include "core/bccd/search/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "core/bccd/search/calibration_weights.hpp"
#include "core/bccd/search/features.hpp"

namespace quadrat::bccd {
namespace {

/// The network has one hidden layer, and each feature also goes straight to its output. A feature
/// is kept within the range to which it was fitted.
template <std::size_t Count>
double odds(const CalibrationWeights<Count>& weights, const std::array<double, Count>& features) {
  std::array<double, kHiddenUnits + 1> sums = weights.biases;
  for (std::size_t i = 0; i < Count; ++i) {
    const double feature = std::clamp(features[i], weights.lowest[i], weights.highest[i]);
    for (std::size_t unit = 0; unit < sums.size(); ++unit)
      sums[unit] += weights.inputs[i][unit] * feature;
  }
  double logit = sums.back();
  for (std::size_t unit = 0; unit < kHiddenUnits; ++unit)
    logit += weights.outputs[unit] * sums[unit] / std::sqrt(1 + square(sums[unit]));
  return portable::exp(logit);
}

}  // namespace

std::vector<PairReliability> calibrated(const Posterior& posterior, int threads) {
  const Features features(posterior);
  std::vector<PairReliability> all(posterior.of_pairs.size());
  std::vector<Matrix> scratch(threads);
  for_each_item(std::ssize(all), threads, [&](int worker, Index place) {
    const auto [a, b] = posterior.plausible.pairs[place];
    const EdgeFeatures edge = features.of_edge(place, scratch[worker]);
    const double joined = odds(kEdgeWeights, edge);
    // These are the odds against neither being the other's cause.
    const double forward = odds(kCauseWeights, features.of_cause({a, b}, edge));
    const double backward = odds(kCauseWeights, features.of_cause({b, a}, edge));
    // The network is too smooth for a clean collider in a small graph, and would overturn it.
    constexpr double kMaxRise = 0.2;
    const auto share_of = [&](double own, Pair pair) {
      return std::min(own / (1 + forward + backward),
                      posterior.share(posterior.causes(pair)) + kMaxRise);
    };
    all[place] = {joined / (1 + joined), share_of(forward, {a, b}), share_of(backward, {b, a})};
  });
  return all;
}

}  // namespace quadrat::bccd
