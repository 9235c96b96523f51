#include "core/rqa/cpu/float_tile.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace quadrat::rqa::cpu {
namespace {

constexpr double kRounding = 0x1p-24;
/// Within these bounds nothing overflows, and nothing that underflows matters.
constexpr double kMaxDistance = 0x1p100;
constexpr double kMinError = 0x1p-100;

template <class Real>
void add_plane(std::span<const Real> samples, double centre, Delays delays, FloatTile::Side& side) {
  for (Index k = 0; k < delays.dimension; ++k)
    side.offsets.push_back(std::ssize(side.samples) + k * delays.delay);
  const std::size_t first = side.samples.size();
  side.samples.resize(first + samples.size() + FloatTile::Side::kPadding);
  for (std::size_t i = 0; i < samples.size(); ++i)
    side.samples[first + i] = static_cast<float>(samples[i] - centre);
}

void add_norms(Metric metric, Index vectors, FloatTile::Side& side) {
  side.norms.resize(vectors + FloatTile::Side::kPadding);
  if (metric != Metric::euclidean) return;
  for (const Index offset : side.offsets) {
    const float* component = &side.samples[offset];
    for (std::size_t i = 0; i < side.norms.size(); ++i)
      side.norms[i] += component[i] * component[i];
  }
}

// No number on the way to a distance exceeds the diameter of the tile's bounding box, so each
// rounding errs by at most kRounding of that. With m components, the rough distance has 2m + 1 of
// them without fused operations and m in its norms, and that of Comparison m + 2. Centring the
// samples and subtracting the limit add fewer than 8.
double error_of(Index components, double diameter, double threshold) {
  return kRounding * (static_cast<double>(4 * components + 12) * diameter + 4 * threshold) +
         kMinError;
}

template <class Real>
std::optional<FloatTile> make(const Comparison<Real>& exact, const Tile& tile) {
  // The samples between the components would outnumber the cells.
  if (!exact.by_column.empty() || tile.cells() <= 8 * exact.delays.reach()) return std::nullopt;
  FloatTile rough{exact.metric};
  const auto dimension = static_cast<double>(exact.delays.dimension);
  double diameter = 0;
  for (Index plane = 0; plane < exact.planes; ++plane) {
    const auto samples_of = [&](Index first, Range vectors) {
      return std::span(exact.samples)
          .subspan(first + plane * exact.plane_size + vectors.begin,
                   vectors.size() + exact.delays.reach());
    };
    const std::span rows = samples_of(0, tile.rows);
    const std::span columns = samples_of(exact.first_column, tile.columns);
    const auto [least_row, most_row] = std::ranges::minmax(rows);
    const auto [least_column, most_column] = std::ranges::minmax(columns);
    const double least = std::min(least_row, least_column);
    const double most = std::max(most_row, most_column);
    const double centre = least / 2 + most / 2;
    const double side = 2 * std::max(most - centre, centre - least);
    if (exact.metric == Metric::euclidean) diameter += dimension * side * side;
    if (exact.metric == Metric::manhattan) diameter += dimension * side;
    if (exact.metric == Metric::maximum) diameter = std::max(diameter, side);
    if (!std::isfinite(side) || diameter > kMaxDistance) return std::nullopt;
    add_plane(rows, centre, exact.delays, rough.rows);
    add_plane(columns, centre, exact.delays, rough.columns);
  }
  add_norms(exact.metric, tile.rows.size(), rough.rows);
  add_norms(exact.metric, tile.columns.size(), rough.columns);

  const double threshold = exact.threshold;
  if (threshold > kMaxDistance) return std::nullopt;
  const double error = error_of(std::ssize(exact.offsets), diameter, threshold);
  rough.limits = {static_cast<float>(threshold - error), static_cast<float>(2 * error)};
  return rough;
}

}  // namespace

std::optional<FloatTile> float_tile(const AnyComparison& comparison, const Tile& tile) {
  return std::visit([&](const auto& typed) { return make(typed, tile); }, comparison);
}

}  // namespace quadrat::rqa::cpu
