#include "core/dtw/query.hpp"

#include <utility>

#include "core/dtw/envelope.hpp"
#include "core/series/z_scores.hpp"

namespace quadrat::dtw {

namespace {

std::vector<double> scores_of(std::span<const double> samples, double flat_tolerance) {
  return is_flat(samples, flat_tolerance) ? std::vector<double>(samples.size()) : z_scores(samples);
}

}  // namespace

Query::Query(std::vector<double> given, Index band_samples, bool raw, FlatTolerances tolerances)
    : samples(std::move(given)),
      flat(tolerances),
      band(is_flat(samples, flat.query) ? 0 : band_samples),
      is_raw(raw),
      unit(raw ? magnitude_of(samples) : 1),
      values(raw ? values_of(samples) : scores_of(samples, flat.query)) {
  find_envelope(values, band, lower, upper);
}

std::vector<double> Query::values_of(std::span<const double> window) const {
  if (!is_raw) return scores_of(window, flat.window);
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
