#include "core/rqa/fitting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/rqa/cpu/kernels.hpp"

namespace quadrat::rqa {
namespace {

/// Beyond every distance but those of missing values.
template <class Real>
constexpr Real kFar = std::numeric_limits<Real>::max();

/// Finds the distance that has a given rank among all cells, by narrowing an interval around it.
template <class Real>
class RankSearch {
 public:
  RankSearch(const Comparison<Real>& comparison, Shape shape, const Context& context)
      : below_{comparison},
        within_{comparison},
        shape_(shape),
        context_(context),
        bins_(std::clamp<Index>(shape.rows * shape.columns / 64, 256, 1 << 15)) {}

  /// `rank` counts from 0.
  Real find(Index rank) {
    auto [low, high] =
        guess(static_cast<double>(rank) / static_cast<double>(shape_.rows * shape_.columns));
    for (;;) {
      const DistanceCounts counts = count(low, high);
      Index before = counts.below;
      auto bin = counts.bins.begin();
      while (bin != counts.bins.end() && rank >= before + bin->cells) before += bin++->cells;
      if (rank < counts.below) {
        high = std::exchange(low, 0);
      } else if (bin == counts.bins.end()) {
        if (high == kFar<Real>) return high;
        low = std::exchange(high, kFar<Real>);
      } else {
        if (bin->least == bin->most) return bin->least;
        low = bin->least;
        high = std::nextafter(bin->most, kFar<Real>);
      }
    }
  }

 private:
  static constexpr Index kEdge = 1024;
  /// Its order is that of the numbers, as none is negative.
  using Key = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

  struct Bin {
    void add(const Bin& other) {
      *this = {cells + other.cells, std::min(least, other.least), std::max(most, other.most)};
    }

    Index cells = 0;
    Real least = kFar<Real>;
    Real most = 0;
  };
  struct DistanceCounts {
    Index below = 0;
    std::vector<Bin> bins;
    BitMatrix nearer;
    BitMatrix bits;
  };

  static Comparison<Real>& typed(Criterion& criterion) {
    return std::get<Comparison<Real>>(criterion.comparison);
  }

  /// Guesses an interval from a sample. It costs only time if the distance lies outside.
  std::pair<Real, Real> guess(double share) {
    std::vector<Real> sample(std::clamp<Index>(shape_.rows * shape_.columns / 1024, 16, 1 << 20));
    std::mt19937_64 random(sample.size());
    for (Real& distance : sample) {
      const auto row = static_cast<Index>(random() % shape_.rows);
      distance = typed(within_).distance(row, static_cast<Index>(random() % shape_.columns));
    }
    std::ranges::sort(sample);
    const auto size = static_cast<double>(sample.size());
    const double margin = 4 * std::sqrt(size * share * (1 - share)) + 2;
    const auto at = [&](double place) {
      return std::min(sample[static_cast<std::size_t>(place)], kFar<Real>);
    };
    return {size * share < margin ? 0 : at(size * share - margin),
            size * share + margin >= size ? kFar<Real> : just_above(at(size * share + margin))};
  }

  DistanceCounts count(Real low, Real high) {
    typed(below_).threshold = low;
    typed(within_).threshold = high;
    const Tiling tiles(region_of({}, shape_), kEdge, true);
    std::vector<DistanceCounts> parts(std::min<Index>(tiles.size(), context_.threads()),
                                      {.bins = std::vector<Bin>(bins_)});
    Progress progress(context_, tiles.cells());
    for_each_item(tiles.size(), static_cast<int>(parts.size()), [&](int worker, Index number) {
      count_tile(tiles[number], parts[worker]);
      progress.advance(tiles[number].cells());
    });
    for (std::size_t i = 1; i < parts.size(); ++i) {
      parts[0].below += parts[i].below;
      for (Index bin = 0; bin < bins_; ++bin) parts[0].bins[bin].add(parts[i].bins[bin]);
    }
    return std::move(parts[0]);
  }

  void count_tile(const Tile& tile, DistanceCounts& counts) {
    const Comparison<Real>& comparison = typed(within_);
    const Key first_key = std::bit_cast<Key>(typed(below_).threshold);
    const Key bin_width =
        (std::bit_cast<Key>(comparison.threshold) - first_key) / static_cast<Key>(bins_) + 1;
    const Index weight = tile.has_mirror() ? 2 : 1;
    counts.nearer.reshape(tile);
    counts.bits.reshape(tile);
    cpu::compare(below_, counts.nearer);
    cpu::compare(within_, counts.bits);
    for (Index row = 0; row < tile.rows.size(); ++row) {
      for (Index first = 0; first < tile.columns.size(); first += kWordBits) {
        const Word nearer = counts.nearer.word_at(row, first);
        counts.below += weight * std::popcount(nearer);
        counts.bits.row(row)[first / kWordBits] &= ~nearer;
      }
      counts.bits.for_each_point(row, [&](Index column) {
        const Real distance =
            comparison.distance(tile.rows.begin + row, tile.columns.begin + column);
        counts.bins[(std::bit_cast<Key>(distance) - first_key) / bin_width].add(
            {weight, distance, distance});
      });
    }
  }

  Criterion below_;
  Criterion within_;
  Shape shape_;
  const Context& context_;
  /// A small matrix, such as a sliding window, would spend its time clearing many.
  Index bins_;
};

/// For each column, the distance that has this rank in it.
template <class Real>
std::vector<Real> rank_in_columns(Comparison<Real> given, Shape shape, Index rank,
                                  const Context& context) {
  constexpr Index kStripColumns = kWordBits;
  constexpr Index kRowsAtOnce = 256;
  given.by_column.assign(shape.columns + Comparison<Real>::kPadding, kFar<Real>);
  Criterion criterion{std::move(given)};
  auto& comparison = std::get<Comparison<Real>>(criterion.comparison);
  const Index strips = ceil_div(shape.columns, kStripColumns);
  const Index pieces = ceil_div(shape.rows, kRowsAtOnce);
  Progress progress(context, strips);
  for_each_item(strips, context.threads(), [&](int, Index strip) {
    const Range columns =
        overlap({0, shape.columns}, {strip * kStripColumns, (strip + 1) * kStripColumns});
    std::vector<std::vector<Real>> nearest(columns.size());
    const auto tighten = [&](Index column) {
      std::vector<Real>& kept = nearest[column];
      if (std::ssize(kept) <= rank) return;
      std::ranges::nth_element(kept, kept.begin() + rank);
      kept.resize(rank + 1);
      comparison.by_column[columns.begin + column] = kept.back();
    };
    BitMatrix bits;
    for (Index piece = 0; piece < pieces; ++piece) {
      check_cancellation();
      // It begins at the main diagonal, where the nearest tend to be.
      const Index top = (columns.begin / kRowsAtOnce + piece) % pieces * kRowsAtOnce;
      bits.reshape({overlap({0, shape.rows}, {top, top + kRowsAtOnce}), columns});
      cpu::compare(criterion, bits);
      for (Index row = 0; row < bits.rows(); ++row) {
        bits.for_each_point(row, [&](Index column) {
          nearest[column].push_back(comparison.distance(top + row, columns.begin + column));
          if (std::ssize(nearest[column]) > 2 * rank + 8) tighten(column);
        });
      }
    }
    for (Index column = 0; column < columns.size(); ++column) tighten(column);
    progress.advance(1);
  });
  comparison.by_column.resize(shape.columns);
  return std::move(comparison.by_column);
}

template <class Real>
Thresholds fit(Sides sides, const Parameters& chosen, const Context& context) {
  const Metric metric = chosen.metric;
  const Precision precision = chosen.precision;
  // This leaves room for squares both far above and far below.
  constexpr double kUnitBelowDiameter = 0x1p-30;
  const double extent = std::min(diameter(sides.rows, sides.columns, metric), kFar<double>);
  Thresholds thresholds{.exponent = scale_exponent(sides, extent * kUnitBelowDiameter, precision)};
  const Comparison<Real> comparison(sides, metric, thresholds.exponent);
  const Shape shape{sides.rows.vectors(), sides.columns.vectors(), &sides.rows == &sides.columns};
  const bool takes_ties = chosen.compare == Compare::at_most;

  std::vector<Real> distances;
  if (const Index neighbours = chosen.neighbours.value_or(0); neighbours > 0) {
    if (neighbours > sides.rows.count_whole())
      throw InputError("--neighbours {}: there are only {} vectors; give fewer", neighbours,
                       sides.rows.count_whole());
    distances =
        rank_in_columns(comparison, shape, takes_ties ? neighbours - 1 : neighbours, context);
  } else {
    const Index last = sides.rows.count_whole() * sides.columns.count_whole() - 1;
    const auto rank = static_cast<Index>(chosen.rate.value_or(0) * static_cast<double>(last));
    distances = {RankSearch(comparison, shape, context).find(std::min(rank, last))};
  }
  const TieTolerance ties(sides, metric, precision, chosen.ties);
  for (Real distance : distances) {
    const bool is_squared = metric == Metric::euclidean;
    const double radius =
        std::ldexp(is_squared ? std::sqrt(double{distance}) : distance, -thresholds.exponent);
    const double moved = ties.beyond_ties(radius, takes_ties ? Compare::at_most : Compare::less);
    if (moved != radius && distance < kFar<Real>)
      distance =
          static_cast<Real>(distance * (is_squared ? square(moved / radius) : moved / radius));
    thresholds.values.push_back(takes_ties ? just_above(distance) : distance);
  }

  std::erase(distances, kFar<Real>);
  std::ranges::sort(distances);
  const double middle =
      distances.empty() ? std::numeric_limits<double>::infinity() : distances[distances.size() / 2];
  thresholds.radius =
      std::ldexp(metric == Metric::euclidean ? std::sqrt(middle) : middle, -thresholds.exponent);
  return thresholds;
}

}  // namespace

void fit_thresholds(Trajectories& vectors, const Parameters& parameters, const Context& context) {
  if ((parameters.rate && parameters.neighbours) || parameters.radius || parameters.radius_fraction)
    throw InputError("give either --radius, --radius-fraction, --rate or --neighbours");
  const auto fit_factor = parameters.precision == Precision::float32 ? fit<float> : fit<double>;
  vectors.thresholds.clear();
  for (const Sides& sides : vectors.factors())
    vectors.thresholds.push_back(fit_factor(sides, parameters, context));
}

}  // namespace quadrat::rqa
