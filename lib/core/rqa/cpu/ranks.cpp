#include "core/rqa/cpu/ranks.hpp"

#include <algorithm>
#include <bit>

#include "core/base/threads.hpp"
#include "core/rqa/cpu/kernels.hpp"

namespace quadrat::rqa::cpu {
namespace {

struct TileCounter {
  template <class Real>
  void count(const Criterion& below, const Criterion& within, const Tile& tile) {
    const auto& comparison = std::get<Comparison<Real>>(within.comparison);
    const Index weight = tile.has_mirror() ? 2 : 1;
    nearer.reshape(tile);
    bits.reshape(tile);
    compare(below, nearer);
    compare(within, bits);
    const Index words = bits.words_per_row();
    const Word in_last = ~Word{0} >> (words * kWordBits - tile.columns.size());
    for (Index row = 0; row < tile.rows.size(); ++row) {
      Word* const inner = nearer.row(row);
      const std::span between(bits.row(row), words);
      inner[words - 1] &= in_last;
      between.back() &= in_last;
      for (Index k = 0; k < words; ++k) {
        if (inner[k] == 0) continue;
        counts.below += weight * std::popcount(inner[k]);
        between[k] &= ~inner[k];
      }
      for_each_bit(between, [&](Index column) {
        const Key key =
            key_of(comparison.distance(tile.rows.begin + row, tile.columns.begin + column));
        counts.add(key, weight);
        if (counts.listed.size() < counts.listed.capacity()) counts.listed.push_back({key, weight});
      });
    }
  }

  DistanceCounts counts;
  BitMatrix nearer;
  BitMatrix bits;
};

/// Lowers the thresholds of these columns to the distances with the rank.
template <class Real>
void rank_in_strip(Criterion& criterion, Range columns, Index rows, Index rank) {
  constexpr Index kPieceRows = 256;
  auto& comparison = std::get<Comparison<Real>>(criterion.comparison);
  std::vector<std::vector<Real>> nearest(columns.size());
  const auto tighten = [&](Index column) {
    std::vector<Real>& kept = nearest[column];
    if (std::ssize(kept) <= rank) return;
    std::ranges::nth_element(kept, kept.begin() + rank);
    kept.resize(rank + 1);
    comparison.by_column[columns.begin + column] = kept.back();
  };
  BitMatrix bits;
  const Index pieces = ceil_div(rows, kPieceRows);
  for (Index piece = 0; piece < pieces; ++piece) {
    check_cancellation();
    // It begins at the main diagonal, where the nearest tend to be.
    const Index top = (columns.begin / kPieceRows + piece) % pieces * kPieceRows;
    bits.reshape({overlap({0, rows}, {top, top + kPieceRows}), columns});
    compare(criterion, bits);
    for (Index row = 0; row < bits.rows(); ++row) {
      bits.for_each_point(row, [&](Index column) {
        nearest[column].push_back(comparison.distance(top + row, columns.begin + column));
        if (std::ssize(nearest[column]) > 2 * rank + 8) tighten(column);
      });
    }
  }
  for (Index column = 0; column < columns.size(); ++column) tighten(column);
}

}  // namespace

DistanceCounts count_distances(Criterion& criterion, Key low, Key high, Shape shape,
                               const Context& context) {
  constexpr Index kEdge = 1024;
  const Tiling tiles(region_of({}, shape), kEdge, true);
  // The interval of a large matrix holds too many distances to list, and so needs many bins.
  const Index cells = shape.rows * shape.columns;
  const bool is_small = cells <= Index{1} << 27;
  std::vector<TileCounter> counters(std::min<Index>(tiles.size(), context.threads()),
                                    {{low, high, is_small ? 256 : 1 << 16}});
  for (TileCounter& counter : counters)
    counter.counts.listed.reserve(is_small ? std::min<Index>(cells / 8, 1 << 19) : 0);
  Progress progress(context, tiles.cells());
  std::visit(
      [&]<class Real>(Comparison<Real>& typed) {
        typed.threshold = from_key<Real>(low);
        const Criterion below = criterion;
        typed.threshold = from_key<Real>(high);
        for_each_item(tiles.size(), static_cast<int>(counters.size()),
                      [&](int worker, Index number) {
                        counters[worker].count<Real>(below, criterion, tiles[number]);
                        progress.advance(tiles[number].cells());
                      });
      },
      criterion.comparison);
  for (std::size_t i = 1; i < counters.size(); ++i) counters[0].counts.add(counters[i].counts);
  return std::move(counters[0].counts);
}

void rank_in_columns(Criterion& criterion, Shape shape, Index rank, std::span<Key> distances,
                     const Context& context) {
  const Index strips = ceil_div(shape.columns, kWordBits);
  Progress progress(context, strips);
  std::visit(
      [&]<class Real>(Comparison<Real>& typed) {
        typed.by_column.assign(shape.columns + Comparison<Real>::kPadding, 0);
        for_each_item(strips, context.threads(), [&](int, Index strip) {
          const Range columns =
              overlap({0, shape.columns}, {strip * kWordBits, (strip + 1) * kWordBits});
          std::vector<Index> unknown;
          for (Index column = columns.begin; column < columns.end; ++column) {
            if (distances[column] == kUnknownKey) unknown.push_back(column);
          }
          for (const Index column : unknown) typed.by_column[column] = kFar<Real>;
          if (!unknown.empty()) rank_in_strip<Real>(criterion, columns, shape.rows, rank);
          for (const Index column : unknown) distances[column] = key_of(typed.by_column[column]);
          progress.advance(1);
        });
      },
      criterion.comparison);
}

}  // namespace quadrat::rqa::cpu
