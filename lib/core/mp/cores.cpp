#include "core/mp/cores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"

namespace quadrat::mp {

// Longer runs need fewer products, and shorter ones have a tighter bound.
CoreShape::CoreShape(Index window)
    : run(kRunUnit *
          std::clamp<Index>(window / 80, 1, static_cast<Index>(std::sqrt(window) / 8) + 2)),
      part_length(ceil_div(window - run + 1, kFeatures - 1)),
      parts((window - run + 1) / part_length),
      start(run - 1 + (window - run + 1) % part_length / 2) {}

Cores::Cores(const Windows& exact, const FloatWindows& windows, int threads)
    : shape(exact.length),
      rises(large_vector<float>(std::ssize(windows.samples), 0, threads)),
      scatters(large_vector<float>(std::ssize(windows.samples), 0, threads)),
      features(large_vector<Features>(ceil_div(exact.size(), shape.run), {}, threads)),
      squared_norms(features.size()),
      roundings(features.size()) {
  for_each_range(exact.size() + exact.length - shape.part_length, threads,
                 [&](Range starts) { measure_parts(exact, starts); });
  // The first covariance is a sum of four partial sums or more. Vector code adds up the steps as a
  // tree, in which each rounding is at the size of two covariances.
  const Index additions = exact.length / 4 + 16 + 2 * shape.run;
  for_each_range(blocks(), threads, [&](Range range) {
    for (Index b = range.begin; b < range.end; ++b) {
      measure_block(b);
      roundings[b] = windows.rounding_of({b * shape.run, (b + 2) * shape.run}, additions);
    }
  });
}

void Cores::measure_parts(const Windows& exact, Range starts) {
  const Index length = shape.part_length;
  const Index count =
      std::min(starts.size() + length, exact.size() + exact.length - length - starts.begin);
  const double* samples = &exact.samples[starts.begin];
  std::vector<double> sums(count);
  std::vector<double> squares(count);
  for (Index k = 1; k < length; ++k) {
    for (Index i = 0; i < count; ++i) {
      const double rise = samples[i + k] - samples[i];
      sums[i] += rise;
      squares[i] += rise * rise;
    }
  }
  const double share = 1 / static_cast<double>(length);
  const double scale = FloatWindows::kScale * std::sqrt(length);
  for (Index i = 0; i < starts.size(); ++i) {
    scatters[starts.begin + i] = static_cast<float>(
        std::max(0.0, squares[i] - square(sums[i]) * share) * square(FloatWindows::kScale));
  }
  for (Index i = 0; i + length < count; ++i) {
    rises[starts.begin + i] = static_cast<float>(
        ((samples[i + length] - samples[i]) + (sums[i + length] - sums[i]) * share) * scale);
  }
}

void Cores::measure_block(Index block) {
  Features& own = features[block];
  const std::span means = std::span(own).first(shape.parts);
  float mean = 0;
  float rest = 0;
  for (Index k = 0, at = block * shape.run + shape.start; k < shape.parts; ++k) {
    means[k] = mean;
    mean += rises[at];
    rest += scatters[at];
    at += shape.part_length;
  }
  const float centre = std::reduce(means.begin(), means.end()) / static_cast<float>(shape.parts);
  for (float& value : means) value -= centre;
  own.back() = std::sqrt(rest);
  squared_norms[block] = std::max(
      kMinSquaredNorm, std::inner_product(means.begin(), means.end(), means.begin(), rest));
  const float scale = 1 / std::sqrt(squared_norms[block]);
  for (float& value : own) value *= scale;
}

}  // namespace quadrat::mp
