#include "core/rqa/pruning.hpp"

#include <algorithm>
#include <random>

#include "core/base/threads.hpp"
#include "core/rqa/box.hpp"
#include "core/rqa/reference.hpp"

namespace quadrat::rqa {
namespace {

Index draw(Range range, std::mt19937_64& random) {
  return range.begin + static_cast<Index>(random() % range.size());
}

/// A sample costs a few thousandths of the tiles' time at most.
Index sample_size(const Tile& area) {
  return std::clamp<Index>(area.cells() >> 19, 64, 1 << 13);
}

/// Returns what a sweep spends on the recurrent points, for each cell of the area.
double cost_of_points(const Sweeper& sweeper, const Tile& area, bool walks_diagonals) {
  const reference::Cells recurs = reference::cells_of(sweeper.criteria());
  const Sweeper::Costs costs = sweeper.costs();
  const double share_walked = sweeper.shape().is_symmetric ? 0.5 : 1;
  std::mt19937_64 random(area.rows.begin);
  double sum = 0;
  for (Index k = sample_size(area); k > 0; --k) {
    const Index row = draw(area.rows, random);
    const Index column = draw(area.columns, random);
    if (!recurs(row, column)) continue;
    sum += costs.point;
    if (row == 0 || !recurs(row - 1, column)) sum += costs.vertical_line;
    if (walks_diagonals && (row == 0 || column == 0 || !recurs(row - 1, column - 1)))
      sum += share_walked * costs.diagonal_line;
  }
  return costs.cell + sum / static_cast<double>(sample_size(area));
}

/// Returns what a sweep spends on candidates, for each cell of the area. Its columns are among
/// those of `order`.
double cost_of_candidates(const Sweeper& sweeper, const Tile& area,
                          std::span<const std::int32_t> order) {
  constexpr Index kRowsPerGroup = 32;
  const AnyComparison& comparison = sweeper.criteria()[0].comparison;
  const Index groups = sample_size(area) / kRowsPerGroup;
  const Index group_columns = sweeper.group_columns();
  std::mt19937_64 random(area.rows.begin);
  Index near = 0;
  for (Index group = 0; group < groups;) {
    const Index place = draw({0, std::ssize(order)}, random);
    if (!area.columns.contains(order[place])) continue;
    const std::span rest = order.subspan(place / group_columns * group_columns);
    const Box box(comparison, rest.first(std::min(group_columns, std::ssize(rest))));
    for (Index k = 0; k < kRowsPerGroup; ++k)
      near += box.is_near(comparison, draw(area.rows, random)) ? 1 : 0;
    ++group;
  }
  return sweeper.costs().candidate * static_cast<double>(near) /
         static_cast<double>(groups * kRowsPerGroup);
}

/// Only the order of the columns tells how many candidates there are. In many dimensions it often
/// turns out to be of no use, so it must cost next to nothing beside the tiles.
bool affords_order(const Sweeper& sweeper, Range columns, double cost_of_tiles) {
  const double factor = terms_of(sweeper.criteria()[0].comparison) <= 6 ? 2 : 8;
  return factor * sweeper.costs().column * static_cast<double>(columns.size()) < cost_of_tiles;
}

/// This is a part of a shard's rows, with what each way to compute it costs.
struct PricedBand {
  Tile area;
  double tiles = 0;
  double sweep = 0;
};

}  // namespace

std::vector<Band> choose_bands(Sweeper& sweeper, Range rows) {
  if (const std::optional<bool> prune = sweeper.parameters().prune) return {{rows, *prune}};
  const Shape shape = sweeper.shape();
  const auto area_of = [&](Range part) {
    return Tile{part, {shape.is_symmetric ? part.begin : 0, shape.columns}};
  };
  // The tiles visit half of a symmetric matrix, and a sweep all of it.
  const auto tile_cells = [&](const Tile& area) {
    const Index below_diagonal = shape.is_symmetric ? area.rows.size() * area.rows.size() / 2 : 0;
    return static_cast<double>(area.cells() - below_diagonal);
  };
  const double mirrors = shape.is_symmetric ? 2 : 1;
  const Range columns = area_of(rows).columns;
  constexpr Index kParts = 8;
  if (rows.size() < kParts || !affords_order(sweeper, columns, tile_cells(area_of(rows))))
    return {{rows, false}};

  std::vector<PricedBand> parts(kParts);
  const int threads = sweeper.context().threads();
  for_each_item(kParts, threads, [&](int, Index part) {
    const Tile area = area_of(part_of(rows, part, kParts));
    const double cells = tile_cells(area);
    parts[part] = {area, cells, mirrors * cells * cost_of_points(sweeper, area, true)};
  });
  // This leaves room for the candidates.
  if (std::ranges::none_of(parts,
                           [](const PricedBand& part) { return part.sweep < 0.75 * part.tiles; }))
    return {{rows, false}};
  const std::span order = sweeper.order_of(columns);
  for_each_item(kParts, threads, [&](int, Index number) {
    PricedBand& part = parts[number];
    part.sweep += mirrors * part.tiles * cost_of_candidates(sweeper, part.area, order);
  });

  // Each further band has to order columns again, and shortens the sweep down them.
  const double per_band = sweeper.costs().column * static_cast<double>(columns.size());
  std::vector<Band> best;
  double least_cost = std::numeric_limits<double>::infinity();
  for (unsigned swept = 0; swept < 1U << kParts; ++swept) {
    std::vector<Band> bands;
    double cost = 0;
    for (Index number = 0; number < kParts; ++number) {
      const bool is_swept = ((swept >> number) & 1) != 0;
      const Range part = parts[number].area.rows;
      if (bands.empty() || bands.back().is_swept != is_swept) {
        bands.push_back({part, is_swept});
        cost += number > 0 ? 3 * per_band : 0;
      }
      bands.back().rows.end = part.end;
      cost += is_swept ? parts[number].sweep : parts[number].tiles;
    }
    if (cost < least_cost) best = std::move(bands);
    least_cost = std::min(least_cost, cost);
  }
  return best;
}

bool repays_sweep(Sweeper& sweeper, Range columns, double cell_cost) {
  if (const std::optional<bool> prune = sweeper.parameters().prune) return *prune;
  const Tile area{{0, sweeper.shape().rows}, columns};
  if (!affords_order(sweeper, columns, cell_cost * static_cast<double>(area.cells()))) return false;
  const double points = cost_of_points(sweeper, area, false);
  return points < cell_cost &&
         points + cost_of_candidates(sweeper, area, sweeper.order_of(columns)) < cell_cost;
}

}  // namespace quadrat::rqa
