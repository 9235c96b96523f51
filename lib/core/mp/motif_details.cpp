#include "core/mp/motif_details.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>
#include <set>

#include "core/base/numbers.hpp"
#include "core/series/jump.hpp"
#include "core/series/rounding.hpp"
#include "core/series/z_scores.hpp"

namespace quadrat::mp {
namespace {

constexpr double kBitsPerValue = 8;
constexpr double kBins = 256;

std::vector<double> window_in(const Series& series, Index channel, Index start) {
  return columns_of(series, {channel}).read({start, start + series.window});
}

bool is_flat_in(const Series& series, Index channel, Index start) {
  return is_flat(window_in(series, channel, start), series.channel(channel).flat_tolerance);
}

/// Normalised values go into bins that are equally likely, and raw ones into equally wide bins.
std::vector<double> bins_of(std::vector<double> values, bool is_raw, double least, double most) {
  if (!is_raw) values = z_scores(values);
  for (double& value : values) {
    const double share = is_raw ? (value / 2 - least / 2) / (most / 2 - least / 2)
                                : std::erfc(-value / std::numbers::sqrt2) / 2;
    value = std::min(std::floor(share * kBins), kBins - 1);
  }
  return values;
}

/// Without a clear jump, an occurrence lies two deviations below the mean of all distances.
double radius_from(std::span<const double> all, std::span<const double> picked) {
  if (const auto count = count_before_jump(picked)) return picked[*count - 1];
  std::vector<double> finite;
  std::ranges::remove_copy(all, std::back_inserter(finite),
                           std::numeric_limits<double>::infinity());
  const auto size = static_cast<double>(finite.size());
  const double mean = std::reduce(finite.begin(), finite.end()) / size;
  double variance = 0;
  for (const double distance : finite) variance += square(distance - mean) / size;
  return std::max(picked.empty() ? 0 : picked[0], mean - 2 * std::sqrt(variance));
}

}  // namespace

std::vector<double> MotifDetails::distances_of(Index row, Index column) const {
  // As two series, the pair needs none of the windows between them.
  Problem apart = problem_;
  apart.is_self_join = false;
  std::vector<double> distances(problem_.channel_count());
  ChannelPair(apart, {row, row + 1}, {column, column + 1}, 1).measure(row, column, distances);
  return distances;
}

std::vector<Index> MotifDetails::channels_of_motif(Index row, Index column, Index level) const {
  const std::vector<double> distances = distances_of(row, column);
  std::vector<Index> places(distances.size());
  std::iota(places.begin(), places.end(), 0);
  const double sign = problem_.parameters.largest_first ? -1 : 1;
  std::ranges::stable_sort(std::span(places).subspan(problem_.parameters.included().size()), {},
                           [&](Index place) { return sign * distances[place]; });
  std::vector<Index> channels;
  for (const Index place : std::span(places).first(level + 1)) {
    const Index channel = problem_.channel_order[place];
    if (!is_flat_in(problem_.rows, channel, row) || !is_flat_in(problem_.columns, channel, column))
      channels.push_back(channel);
  }
  return channels;
}

std::vector<Index> MotifDetails::channels_of_discord(Index row, Index column) const {
  const std::vector<double> distances = distances_of(row, column);
  std::vector<std::pair<double, Index>> ranked;
  double sum = 0;
  for (std::size_t place = 0; place < distances.size(); ++place) {
    if (std::isinf(distances[place])) continue;
    ranked.emplace_back(-distances[place], problem_.channel_order[place]);
    sum += distances[place];
  }
  std::ranges::sort(ranked);
  std::vector<Index> channels;
  for (const auto& [negative, channel] : ranked) {
    if (channels.empty() || -negative * static_cast<double>(ranked.size()) >= sum)
      channels.push_back(channel);
  }
  return channels;
}

double MotifDetails::description_length(Index row, Index column,
                                        std::span<const Index> channels) const {
  std::set<double> differences;
  for (const Index channel : channels) {
    const std::vector<double> a = window_in(problem_.rows, channel, row);
    const std::vector<double> b = window_in(problem_.columns, channel, column);
    const double least = std::min(std::ranges::min(a), std::ranges::min(b));
    const double most = std::max(std::ranges::max(a), std::ranges::max(b));
    const std::vector<double> first = bins_of(a, problem_.parameters.raw, least, most);
    const std::vector<double> second = bins_of(b, problem_.parameters.raw, least, most);
    for (std::size_t k = 0; k < a.size(); ++k) differences.insert(first[k] - second[k]);
  }
  const auto window = static_cast<double>(problem_.parameters.window);
  const auto shared = static_cast<double>(channels.size());
  const auto distinct = static_cast<double>(differences.size());
  return kBitsPerValue *
             (window * (2 * static_cast<double>(problem_.channel_count()) - shared) + distinct) +
         shared * window * std::log2(std::max(distinct, 1.0));
}

std::vector<double> MotifDetails::distance_profile(Index row, Index length,
                                                   std::span<const Index> channels) {
  if (!all_ || all_->metric.window != length) {
    Problem own = problem_.of_length(length);
    own.is_self_join = true;
    all_.emplace(own, Range{0, own.row_count()}, Range{0, own.row_count()}, threads_);
  }
  const ChannelPair& all = *all_;
  const double count = static_cast<double>(channels.size()) *
                       (problem_.parameters.max_window ? std::sqrt(length) : 1);
  std::vector<double> distances(all.of_rows[0].size);
  for (const Index channel : channels) {
    const Channel& own = all.of_rows[std::ranges::find(problem_.channel_order, channel) -
                                     problem_.channel_order.begin()];
    for_each_range(own.size, threads_, [&](Range part) {
      for (Index j = part.begin; j < part.end; ++j)
        distances[j] += all.metric.between(own, row, own, j) / count;
    });
  }
  scale(distances, -all.exponent);
  return distances;
}

std::vector<Occurrence> MotifDetails::occurrences(const Neighbours& profile, Index place,
                                                  Index level) {
  const auto [row, length_level] = std::div(place, profile.depth.levels);
  const Index length = lengths_of(problem_.parameters)[length_level];
  std::vector<Index> channels{0};
  if (problem_.channel_count() > 1)
    channels = channels_of_motif(row, profile.indices[place], level);
  if (channels.empty()) channels = problem_.channel_order;
  std::vector<double> distances = distance_profile(row, length, channels);

  std::vector<std::pair<double, Index>> ranked;
  for (Index j = 0; j < std::ssize(distances); ++j) {
    // The samples of a shard come without their times, but a window across a jump has no neighbour.
    if (profile.indices[profile.place_of(j, length_level)] < 0)
      distances[j] = std::numeric_limits<double>::infinity();
    if (std::isfinite(distances[j])) ranked.emplace_back(j == row ? -1 : distances[j], j);
  }
  std::ranges::sort(ranked);
  Taken own;
  std::vector<Occurrence> found;
  std::vector<double> picked;
  for (const Index start : ranked | std::views::values) {
    if (own.is_near(start, length / 2) || taken_.is_near(start, length / 2)) continue;
    own.add(start, length / 2);
    found.push_back({motifs_, start, distances[start]});
    if (start != row) picked.push_back(distances[start]);
  }
  const double radius = problem_.parameters.radius.value_or(radius_from(distances, picked));
  std::erase_if(found, [&](const Occurrence& one) { return one.distance > radius; });
  for (const Occurrence& one : found) taken_.add(one.start, length / 2);
  ++motifs_;
  return found;
}

}  // namespace quadrat::mp
