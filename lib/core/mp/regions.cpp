#include "core/mp/regions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/series/random.hpp"

namespace quadrat::mp {
namespace {

Strip whole_strip(const Problem& problem) {
  const Index first = problem.is_self_join ? problem.exclusion + 1 : 1 - problem.row_count();
  return Strip{
      {0, problem.row_count()}, {0, problem.column_count()}, {first, problem.column_count()}}
      .trimmed();
}

/// Diagonals are drawn in groups, as wide as leaves thousands to draw from, so that long series
/// keep the speed of the vector kernels.
std::vector<Range> draw_diagonals(Range all, double fraction, Index seed) {
  constexpr Index kMinGroups = 4096;
  constexpr Index kMaxGroup = 1024;
  const auto width = static_cast<Index>(
      std::bit_floor<std::uint64_t>(std::clamp<Index>(all.size() / kMinGroups, 1, kMaxGroup)));
  std::vector<Index> groups(ceil_div(all.size(), width));
  std::iota(groups.begin(), groups.end(), 0);
  Random(seed).shuffle(groups);
  groups.resize(static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(groups.size()))));
  std::ranges::sort(groups);

  std::vector<Range> drawn;
  for (const Index group : groups) {
    const Index begin = all.begin + group * width;
    if (drawn.empty() || drawn.back().end != begin) drawn.push_back({begin, begin});
    drawn.back().end = std::min(begin + width, all.end);
  }
  return drawn;
}

/// The first diagonal that has `share` of the strip's cells before it.
Index diagonal_at(const Strip& strip, double share) {
  const double wanted = share * static_cast<double>(strip.cells());
  Range candidates = strip.diagonals;
  if (share >= 1) return candidates.end;
  while (!candidates.empty()) {
    const Index middle = std::midpoint(candidates.begin, candidates.end);
    if (static_cast<double>(
            Strip{strip.rows, strip.columns, {strip.diagonals.begin, middle}}.cells()) < wanted) {
      candidates.begin = middle + 1;
    } else {
      candidates.end = middle;
    }
  }
  return candidates.begin;
}

}  // namespace

Strip Strip::trimmed() const {
  const Range crossing = overlap(diagonals, diagonals_of(rows, columns));
  if (rows.empty() || columns.empty() || crossing.empty()) return {};
  return {overlap(rows, {columns.begin - crossing.end + 1, columns.end - crossing.begin}),
          overlap(columns, {rows.begin + crossing.begin, rows.end + crossing.end - 1}), crossing};
}

Index Strip::cells() const {
  const Strip strip = trimmed();
  // The rectangle less the two triangles that the diagonals cut off its corners.
  const auto triangle = [](Index side) { return side * (side + 1) / 2; };
  if (strip.rows.empty()) return 0;
  return strip.rows.size() * strip.columns.size() -
         triangle(strip.diagonals.begin - (strip.columns.begin - strip.rows.end + 1)) -
         triangle(strip.columns.end - strip.rows.begin - strip.diagonals.end);
}

Index Region::cells() const {
  Index total = 0;
  for (const Range range : diagonals) total += Strip{rows, columns, range}.cells();
  return total;
}

Region Region::relative_to(Index first_row, Index first_column) const {
  const auto shifted = [](Range range, Index by) {
    return Range{range.begin + by, range.end + by};
  };
  Region local{shifted(rows, -first_row), shifted(columns, -first_column), diagonals};
  for (Range& range : local.diagonals) range = shifted(range, first_row - first_column);
  return local;
}

Region Region::within(const Strip& bounds) const {
  const Strip strip =
      Strip{overlap(rows, bounds.rows), overlap(columns, bounds.columns), bounds.diagonals}
          .trimmed();
  Region part{strip.rows, strip.columns, {}};
  add_overlaps(diagonals, strip.diagonals, part.diagonals);
  return part;
}

void add_overlaps(const std::vector<Range>& ranges, Range bounds, std::vector<Range>& overlaps) {
  for (const Range range : ranges) {
    if (const Range shared = overlap(range, bounds); !shared.empty()) overlaps.push_back(shared);
  }
}

Region whole_region(const Problem& problem) {
  const Strip whole = whole_strip(problem);
  if (whole.diagonals.empty()) return {};
  const double fraction = problem.parameters.fraction;
  return {whole.rows, whole.columns,
          fraction < 1 ? draw_diagonals(whole.diagonals, fraction, problem.parameters.seed)
                       : std::vector{whole.diagonals}};
}

Region paired_bands(const Problem& problem, Shard shard) {
  const Region whole = whole_region(problem);
  const Range all = whole_strip(problem).diagonals;
  Region region{whole.rows, whole.columns, {}};
  // The diagonals of a rectangle are longest in the middle, so there the partner is half way round.
  const Index partner =
      problem.is_self_join ? 2 * shard.count - 1 - shard.index : shard.count + shard.index;
  for (const Index band : {shard.index, partner})
    add_overlaps(whole.diagonals, part_of(all, band, 2 * shard.count), region.diagonals);
  return region;
}

Grid::Grid(const Problem& problem, Index shards)
    : whole_(whole_region(problem)), is_triangle_(problem.is_self_join), shards_(shards) {
  const auto blocks = static_cast<double>(is_triangle_ ? shards : ceil_div(shards, 2));
  const double aspect =
      static_cast<double>(problem.row_count()) / static_cast<double>(problem.column_count());
  block_rows_ = static_cast<Index>(std::clamp(std::ceil(std::sqrt(blocks * aspect)), 1.0, blocks));
  block_columns_ = is_triangle_ ? block_rows_ : ceil_div(ceil_div(shards, 2), block_rows_);
}

Range Grid::rows_of(Index block_row) const {
  return part_of(whole_.rows, block_row, block_rows_);
}

Range Grid::columns_of(Index block_column) const {
  return part_of(whole_.columns, block_column, block_columns_);
}

std::vector<Grid::Piece> Grid::pieces_of(Index shard) const {
  // Areas are in units of which half a block has `shards_`, so that each shard has a whole number.
  const Index halves = is_triangle_ ? block_rows_ * block_rows_ : 2 * block_rows_ * block_columns_;
  const Range own{shard * halves, (shard + 1) * halves};
  std::vector<Piece> pieces;
  Range block;
  for (Index row = 0; row < block_rows_; ++row) {
    for (Index column = is_triangle_ ? row : 0; column < block_columns_; ++column) {
      const bool is_half = is_triangle_ && column == row;
      block = {block.end, block.end + (is_half ? 1 : 2) * shards_};
      const Range shared = overlap(own, block);
      if (shared.empty()) continue;

      Strip strip{rows_of(row), columns_of(column), {-kMaxWindows, kMaxWindows}};
      if (is_half) strip.diagonals.begin = strip.columns.begin - strip.rows.begin;
      strip = strip.trimmed();
      const auto cut = [&](Index unit) {
        return diagonal_at(
            strip, static_cast<double>(unit - block.begin) / static_cast<double>(block.size()));
      };
      const Strip part =
          Strip{strip.rows, strip.columns, {cut(shared.begin), cut(shared.end)}}.trimmed();
      if (part.rows.empty()) continue;
      pieces.push_back({row, column, {part.rows, part.columns, {}}});
      add_overlaps(whole_.diagonals, part.diagonals, pieces.back().region.diagonals);
    }
  }
  return pieces;
}

}  // namespace quadrat::mp
