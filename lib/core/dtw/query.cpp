#include "core/dtw/query.hpp"

#include <utility>

#include "core/dtw/envelope.hpp"
#include "core/series/z_scores.hpp"

namespace quadrat::dtw {

Query::Query(std::vector<double> given, Index band_samples, bool raw,
             std::vector<FlatTolerances> tolerances)
    : samples(std::move(given)),
      flat(std::move(tolerances)),
      is_raw(raw),
      unit(raw ? magnitude_of(samples) : 1),
      length_(std::ssize(samples) / channels()) {
  for (Index c = 0; c < channels(); ++c) {
    if (!is_flat(channel_of(samples, c, channels()), flat[c].query)) band = band_samples;
  }
  values = values_of(samples, &FlatTolerances::query);
  std::vector<double> least;
  std::vector<double> most;
  for (Index c = 0; c < channels(); ++c) {
    find_envelope(std::span(values).subspan(c * size(), size()), band, least, most);
    lower.insert(lower.end(), least.begin(), least.end());
    upper.insert(upper.end(), most.begin(), most.end());
  }
}

std::vector<double> Query::values_of(std::span<const double> window) const {
  return values_of(window, &FlatTolerances::window);
}

std::vector<double> Query::values_of(std::span<const double> window,
                                     double FlatTolerances::* tolerance) const {
  std::vector<double> all(window.size());
  for (Index c = 0; c < channels(); ++c) {
    const std::vector<double> own = channel_of(window, c, channels());
    const auto target = all.begin() + c * size();
    if (is_raw) {
      std::ranges::transform(own, target, [per_unit = 1 / unit](double x) { return x * per_unit; });
    } else if (!is_flat(own, flat[c].*tolerance)) {
      std::ranges::copy(z_scores(own), target);
    }
  }
  return all;
}

double Query::distance_of(double cost) const {
  return rounded(std::sqrt(cost) * unit * weight);
}

double Query::rounded(double distance) const {
  constexpr double kSteps = 0x1p40;
  return is_raw ? distance : std::nearbyint(distance * kSteps) / kSteps;
}

std::vector<double> channel_of(std::span<const double> rows, Index channel, Index channels) {
  if (channels == 1) return {rows.begin(), rows.end()};
  std::vector<double> own(rows.size() / channels);
  for (Index row = 0; row < std::ssize(own); ++row) own[row] = rows[row * channels + channel];
  return own;
}

}  // namespace quadrat::dtw
