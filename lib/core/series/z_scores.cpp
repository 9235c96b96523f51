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
  return z_scores(samples, std::ssize(samples));
}

std::vector<double> z_scores(std::span<const double> samples, Index measured) {
  const auto count = static_cast<double>(measured);
  const double scale = 1 / magnitude_of(samples.first(measured));
  std::vector<double> scores(samples.size());
  // Taking off a sample first removes an offset without rounding.
  for (std::size_t i = 0; i < samples.size(); ++i)
    scores[i] = samples[i] * scale - samples[0] * scale;
  double sum = 0;
  for (const double score : std::span(scores).first(measured)) sum += score;
  const double mean = sum / count;
  for (double& score : scores) score -= mean;
  double squares = 0;
  for (const double score : std::span(scores).first(measured)) squares += score * score;
  const double gain = squares == 0 ? 1 / scale : std::sqrt(count / squares);
  for (double& score : scores) score *= gain;
  return scores;
}

}  // namespace quadrat
