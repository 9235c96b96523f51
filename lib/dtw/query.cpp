#include "dtw/query.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dtw/envelope.hpp"
#include "series/z_scores.hpp"

namespace quadrat::dtw {

Query::Query(std::vector<double> given, Index band_samples, bool raw)
    : samples(std::move(given)),
      band(is_flat(samples) ? 0 : band_samples),
      is_raw(raw),
      unit(raw ? magnitude_of(samples) : 1),
      values(values_of(samples)) {
  find_envelope(values, band, lower, upper);
}

std::vector<double> Query::values_of(std::span<const double> window) const {
  if (!is_raw) return z_scores(window);
  std::vector<double> scaled(window.size());
  std::ranges::transform(window, scaled.begin(),
                         [per_unit = 1 / unit](double x) { return x * per_unit; });
  return scaled;
}

double Query::distance_of(double cost) const {
  return rounded(std::sqrt(cost) * unit);
}

double Query::rounded(double distance) const {
  constexpr double kSteps = 0x1p40;
  return is_raw ? distance : std::nearbyint(distance * kSteps) / kSteps;
}

}  // namespace quadrat::dtw
