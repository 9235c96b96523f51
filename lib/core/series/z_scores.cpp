#include "core/series/z_scores.hpp"

#include <algorithm>
#include <cmath>

namespace quadrat {

double magnitude_of(std::span<const double> samples) {
  constexpr int kMaxExponent = 1000;
  double largest = 0;
  for (const double sample : samples) largest = std::max(largest, std::abs(sample));
  if (largest == 0) return 1;
  return std::ldexp(1.0, std::clamp(std::ilogb(largest), -kMaxExponent, kMaxExponent));
}

std::vector<double> z_scores(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  const double scale = 1 / magnitude_of(samples);
  std::vector<double> scores(samples.size());
  double sum = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    // Taking off a sample first removes an offset without rounding.
    scores[i] = samples[i] * scale - samples[0] * scale;
    sum += scores[i];
  }
  const double mean = sum / count;
  double squares = 0;
  for (double& score : scores) {
    score -= mean;
    squares += score * score;
  }
  const double gain = squares == 0 ? 0 : std::sqrt(count / squares);
  for (double& score : scores) score *= gain;
  return scores;
}

}  // namespace quadrat
