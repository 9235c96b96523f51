#include "core/rqa/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/rqa/cpu/ranks.hpp"
#include "core/rqa/pruning.hpp"

namespace quadrat::rqa {
namespace {

/// Guesses from a sample between which distances the one lies that has a share of the cells below
/// it. A wrong guess costs only time.
template <class Real>
std::pair<Key, Key> guess_interval(const Comparison<Real>& comparison, Shape shape, double share,
                                   int threads) {
  std::vector<Real> sample(std::clamp<Index>(shape.rows * shape.columns / 1024, 16, 1 << 20));
  for_each_range(std::ssize(sample), threads, [&](Range part) {
    std::mt19937_64 random(part.end);
    for (Index k = part.begin; k < part.end; ++k) {
      const auto row = static_cast<Index>(random() % shape.rows);
      sample[k] = comparison.distance(row, static_cast<Index>(random() % shape.columns));
    }
  });
  const auto size = static_cast<double>(sample.size());
  const double margin = 3 * std::sqrt(size * share * (1 - share)) + 2;
  const auto at = [&](double place) {
    const auto nth = sample.begin() + static_cast<Index>(place);
    std::ranges::nth_element(sample, nth);
    return std::min(*nth, kFar<Real>);
  };
  return {
      size * share < margin ? 0 : key_of(at(size * share - margin)),
      key_of(size * share + margin >= size ? kFar<Real> : just_above(at(size * share + margin)))};
}

/// Returns the distance that has a rank in a bin, if all of the bin's distances are listed.
std::optional<Key> rank_in_bin(const DistanceCounts& counts, const DistanceCounts::Bin& bin,
                               Index rank) {
  if (bin.least == bin.most) return bin.least;
  std::vector<DistanceCounts::Distance> own;
  Index cells = 0;
  for (const DistanceCounts::Distance distance : counts.listed) {
    if (distance.key - bin.least > bin.most - bin.least) continue;
    own.push_back(distance);
    cells += distance.cells;
  }
  if (cells < bin.cells) return std::nullopt;
  std::ranges::sort(own, {}, &DistanceCounts::Distance::key);
  auto found = own.begin();
  while (rank >= found->cells) rank -= found++->cells;
  return found->key;
}

/// Finds the distance that has a rank among all cells, by narrowing an interval around it.
template <class Real>
Real rank_in_matrix(Criteria& criteria, Shape shape, Index rank, const Parameters& parameters,
                    Context& context) {
  auto& comparison = std::get<Comparison<Real>>(criteria[0].comparison);
  const double share = static_cast<double>(rank) / static_cast<double>(shape.rows * shape.columns);
  auto [low, high] = guess_interval(comparison, shape, share, context.threads());
  comparison.threshold = from_key<Real>(high);
  const std::unique_ptr<Sweeper> sweeper = make_sweeper(criteria, shape, parameters, context);
  const bool sweeps = opencl::sweeps(criteria, shape, parameters, context.device) ||
                      repays_sweep(*sweeper, {0, shape.columns}, shape.is_symmetric ? 1 : 2);
  const Key far = key_of(kFar<Real>);
  // Each pass but a wrong guess settles seven bits or more.
  for (int pass = 0; pass < 16; ++pass) {
    comparison.threshold = from_key<Real>(high);
    const DistanceCounts counts =
        sweeps ? sweeper->count_distances(low, high)
               : cpu::count_distances(criteria[0], low, high, shape, context);
    Index before = counts.below;
    auto bin = counts.bins.begin();
    while (bin != counts.bins.end() && rank >= before + bin->cells) before += bin++->cells;
    if (rank < counts.below) {
      high = std::exchange(low, 0);
    } else if (bin == counts.bins.end()) {
      if (high == far) return kFar<Real>;
      low = std::exchange(high, far);
    } else {
      if (const auto key = rank_in_bin(counts, *bin, rank - before)) return from_key<Real>(*key);
      low = bin->least;
      high = bin->most + 1;
    }
  }
  throw DeviceError("{}: its counts of distances contradict each other", context.device.name);
}

/// Returns for each column the distance that has a rank in it.
template <class Real>
std::vector<Real> rank_in_columns(Criteria& criteria, Sides sides, Index rank,
                                  const Parameters& parameters, Context& context) {
  const Shape shape{sides.rows.vectors(), sides.columns.vectors(), false};
  std::vector<Key> keys = opencl::sweeps(criteria, shape, parameters, context.device)
                              ? opencl::rank_in_columns(criteria, shape, rank, parameters, context)
                              : std::vector<Key>(shape.columns, kUnknownKey);
  const std::vector<bool> is_whole = sides.columns.whole_vectors();
  for (Index column = 0; column < shape.columns; ++column) {
    if (!is_whole[column]) keys[column] = key_of(kFar<Real>);
  }
  cpu::rank_in_columns(criteria[0], shape, rank, keys, context);
  std::vector<Real> distances(keys.size());
  std::ranges::transform(keys, distances.begin(), from_key<Real>);
  return distances;
}

/// Returns the power of two by which the samples are scaled while no radius is known.
int exponent_for_fitting(Sides sides, const Parameters& chosen) {
  // This leaves room for squares both far above and far below.
  constexpr double kUnitBelowDiameter = 0x1p-30;
  const double extent = std::min(diameter(sides.rows, sides.columns, chosen.metric), kFar<double>);
  return scale_exponent(sides, extent * kUnitBelowDiameter, chosen.precision);
}

/// Turns the distances that have the wanted rank into thresholds.
template <class Real>
Thresholds thresholds_at(std::vector<Real> distances, int exponent, Sides sides,
                         const Parameters& chosen) {
  const bool is_squared = chosen.metric == Metric::euclidean;
  const auto radius_at = [&](double distance) {
    return std::ldexp(is_squared ? std::sqrt(distance) : distance, -exponent);
  };
  const TieTolerance ties(sides, chosen.metric, chosen.precision, chosen.ties);
  Thresholds thresholds{.exponent = exponent};
  for (Real distance : distances) {
    const double radius = radius_at(distance);
    const double moved = ties.beyond_ties(radius, chosen.compare);
    if (moved != radius && distance < kFar<Real>)
      distance =
          static_cast<Real>(distance * (is_squared ? square(moved / radius) : moved / radius));
    thresholds.values.push_back(chosen.compare == Compare::at_most ? just_above(distance)
                                                                   : distance);
  }

  std::erase(distances, kFar<Real>);
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  thresholds.radius =
      distances.empty() ? std::numeric_limits<double>::infinity() : radius_at(*middle);
  return thresholds;
}

template <class Real>
Thresholds fit(Sides sides, const Parameters& chosen, Context& context) {
  const int exponent = exponent_for_fitting(sides, chosen);
  Criteria criteria;
  criteria.push_back({Comparison<Real>(sides, chosen.metric, exponent)});
  if (const Index neighbours = chosen.neighbours.value_or(0); neighbours > 0) {
    if (neighbours > sides.rows.count_whole())
      throw InputError("--neighbours {}: there are only {} vectors; give fewer", neighbours,
                       sides.rows.count_whole());
    const Index rank = chosen.compare == Compare::at_most ? neighbours - 1 : neighbours;
    return thresholds_at(rank_in_columns<Real>(criteria, sides, rank, chosen, context), exponent,
                         sides, chosen);
  }
  const Shape shape{sides.rows.vectors(), sides.columns.vectors(), &sides.rows == &sides.columns};
  const Index last = sides.rows.count_whole() * sides.columns.count_whole() - 1;
  const auto rank = static_cast<Index>(chosen.rate.value_or(0) * static_cast<double>(last));
  return thresholds_at<Real>(
      {rank_in_matrix<Real>(criteria, shape, std::min(rank, last), chosen, context)}, exponent,
      sides, chosen);
}

template <class Real>
Thresholds restore(Sides sides, const Parameters& chosen, double radius) {
  const int exponent = exponent_for_fitting(sides, chosen);
  const double scaled = std::ldexp(radius, exponent);
  const double distance = chosen.metric == Metric::euclidean ? square(scaled) : scaled;
  return thresholds_at<Real>({static_cast<Real>(std::min<double>(distance, kFar<Real>))}, exponent,
                             sides, chosen);
}

}  // namespace

void fit_thresholds(Trajectories& vectors, const Parameters& parameters, Context& context) {
  if ((parameters.rate && parameters.neighbours) || parameters.radius || parameters.radius_fraction)
    throw InputError("give either --radius, --radius-fraction, --rate or --neighbours");
  const auto fit_factor = parameters.precision == Precision::float32 ? fit<float> : fit<double>;
  vectors.thresholds.clear();
  for (const Sides& sides : vectors.factors())
    vectors.thresholds.push_back(fit_factor(sides, parameters, context));
}

void restore_thresholds(Trajectories& vectors, const Matrix& matrix) {
  const Parameters& parameters = matrix.parameters;
  const auto restore_factor =
      parameters.precision == Precision::float32 ? restore<float> : restore<double>;
  vectors.thresholds.clear();
  for (const Sides& sides : vectors.factors())
    vectors.thresholds.push_back(
        restore_factor(sides, parameters, matrix.radius_of(vectors.thresholds.size())));
}

}  // namespace quadrat::rqa
