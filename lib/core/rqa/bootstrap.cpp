#include "core/rqa/bootstrap.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "core/base/numbers.hpp"
#include "core/rqa/measures.hpp"
#include "core/series/random.hpp"

namespace quadrat::rqa {
namespace {

/// A resample has no longer line than the original, so it says nothing about the longest.
std::vector<std::string> resampled_measures(const Parameters& parameters) {
  if (!parameters.bootstrap) return {};
  std::vector<std::string> names{"DET", "L", "ENTR", "LAM", "TT", "VENTR", "W", "WENTR"};
  if (parameters.recurrence_times) names.insert(names.end(), {"MRT", "RTE"});
  return names;
}

/// Each length's count is binomial given those before it, so no single line has to be drawn.
Histogram resample(const std::vector<Histogram::Bin>& bins, Random& random) {
  Histogram drawn;
  if (bins.empty()) return drawn;
  Index* counts = drawn.counts_up_to(bins.back().length);
  Index remaining = 0;
  for (const Histogram::Bin& bin : bins) remaining += bin.count;
  Index draws = remaining;
  for (const auto [length, count] : bins) {
    counts[length] =
        random.binomial(draws, static_cast<double>(count) / static_cast<double>(remaining));
    draws -= counts[length];
    remaining -= count;
  }
  return drawn;
}

/// Interpolates between the two nearest of the sorted values.
double quantile_between(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const double gap = sorted[std::min(below + 1, sorted.size() - 1)] - sorted[below];
  return sorted[below] + gap * (place - static_cast<double>(below));
}

}  // namespace

Record blank_bounds(const Parameters& parameters) {
  Record bounds = Record::object();
  for (const std::string& name : resampled_measures(parameters))
    bounds.update({{name + "_low", kMissingValue}, {name + "_high", kMissingValue}});
  return bounds;
}

Record confidence_bounds(const Lines& lines, const Matrix& matrix, Index start, int threads) {
  Parameters parameters = matrix.parameters;
  Record bounds = blank_bounds(parameters);
  if (bounds.empty()) return bounds;
  parameters.trend = false;
  std::vector<Histogram::Bin> diagonal = lines.histograms.diagonal.bins();
  // A line and its mirror image are one observation.
  if (matrix.shape().is_symmetric) {
    for (Histogram::Bin& bin : diagonal) bin.count = ceil_div(bin.count, 2);
  }
  const std::vector<Histogram::Bin> vertical = lines.histograms.vertical.bins();
  const std::vector<Histogram::Bin> white = lines.histograms.white.bins();
  const std::vector<Histogram::Bin> times = lines.times.bins();

  const std::vector<std::string> names = resampled_measures(parameters);
  const Index count = parameters.bootstrap.value_or(0);
  std::vector values(names.size(), std::vector<double>(count));
  for_each_item(count, threads, [&](int, Index number) {
    Random random(parameters.seed.value_or(0), {start, number});
    const Lines drawn{.histograms = {resample(diagonal, random), resample(vertical, random),
                                     resample(white, random)},
                      .times = resample(times, random)};
    const Record found = measures(drawn, {}, 0, parameters);
    for (std::size_t k = 0; k < names.size(); ++k) values[k][number] = found[names[k]];
  });

  const Record observed = measures(lines, {}, 0, parameters);
  const double tail = (1 - parameters.confidence_level.value_or(1)) / 2;
  for (std::size_t k = 0; k < names.size(); ++k) {
    const std::string& name = names[k];
    std::erase_if(values[k], is_missing);
    if (values[k].empty()) continue;
    std::ranges::sort(values[k]);
    // Resamples lose rare lengths, which would put an entropy outside its own bounds.
    const double bias = mean_of_defined(values[k]) - observed[name].get<double>();
    const double most =
        name == "DET" || name == "LAM" ? 1 : std::numeric_limits<double>::infinity();
    bounds[name + "_low"] = std::clamp(quantile_between(values[k], tail) - bias, 0.0, most);
    bounds[name + "_high"] = std::clamp(quantile_between(values[k], 1 - tail) - bias, 0.0, most);
  }
  return bounds;
}

}  // namespace quadrat::rqa
