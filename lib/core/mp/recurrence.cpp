#include "core/mp/recurrence.hpp"

#include <algorithm>
#include <limits>

#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/series/random.hpp"

namespace quadrat::mp {
namespace {

void add_strips(Range rows, Range columns, const std::vector<Range>& wanted, Index width,
                std::vector<Strip>& strips) {
  const Range crossing = diagonals_of(rows, columns);
  auto next = std::ranges::upper_bound(wanted, crossing.begin, {}, &Range::end);
  for (; next != wanted.end() && next->begin < crossing.end; ++next) {
    const Range diagonals = overlap(*next, crossing);
    for (Index first = diagonals.begin; first < diagonals.end; first += width) {
      strips.push_back(
          Strip{rows, columns, {first, std::min(first + width, diagonals.end)}}.trimmed());
    }
  }
}

std::vector<Range> segments_within(const std::vector<Range>& segments, Range range) {
  std::vector<Range> parts;
  auto next = std::ranges::upper_bound(segments, range.begin, {}, &Range::end);
  for (; next != segments.end() && next->begin < range.end; ++next)
    parts.push_back(overlap(*next, range));
  return parts;
}

Region bounding_region(std::span<const Region> regions) {
  Region all{regions[0].rows, regions[0].columns};
  for (const Region& region : regions) {
    for (const auto side : {&Region::rows, &Region::columns}) {
      all.*side = {std::min((all.*side).begin, (region.*side).begin),
                   std::max((all.*side).end, (region.*side).end)};
    }
  }
  return all;
}

}  // namespace

std::vector<Increment> steps_of(const Windows& windows) {
  std::vector<Increment> steps = large_vector<Increment>(windows.size());
  for (Index i = 1; i < windows.size(); ++i) {
    const Index entering = i + windows.length - 1;
    steps[i] = {(windows.samples[entering] - windows.samples[i - 1]) / 2,
                windows.centred(i, entering) + windows.centred(i - 1, i - 1)};
  }
  return steps;
}

// A step rounds twice, at the size of the covariance, and its two products carry a few roundings
// each. To first order it therefore errs by at most u w[i] w[j], with u the unit roundoff and
// w² = 2 norm² + 8 (df² + dg²). By Cauchy and Schwarz, the sum along a diagonal is at most
// u sqrt(sum of w[i]²) sqrt(sum of w[j]²), so each series can be cut on its own. The sum of m
// products with which a diagonal starts counts as m more.
std::vector<Range> segments_of(const Side& side, Range range, Index longest) {
  const Windows& windows = side.windows;
  const double most_growth =
      Tolerance(windows.length).error / (std::numeric_limits<double>::epsilon() / 2);
  std::vector<Range> segments;
  double weights = 0;
  double largest = 0;
  for (Index i = range.begin; i < range.end; ++i) {
    const double size = square(windows.norms[i]);
    weights += 2 * size + 8 * (square(side.steps[i].df) + square(side.steps[i].dg));
    largest = std::max(largest, size);
    const double bound = weights + static_cast<double>(windows.length) * largest;
    const bool is_swamped =
        windows.kinds[i] == Windows::Kind::ordinary && bound > most_growth * size;
    if (segments.empty() || segments.back().size() == longest || is_swamped) {
      segments.push_back({i, i});
      weights = 0;
      largest = size;
    }
    ++segments.back().end;
  }
  return segments;
}

void for_each_batch(const Side& rows, const Side& columns, std::span<const Region> regions, Index longest,
                    Index width, const std::function<void(const std::vector<Strip>&)>& take) {
  constexpr std::size_t kBatchStrips = 1 << 16;
  std::vector<Strip> batch;
  Random random(0);
  const auto hand_over = [&] {
    random.shuffle(batch);
    take(batch);
    batch.clear();
  };
  const Region all = bounding_region(regions);
  const std::vector<Range> all_rows = segments_of(rows, all.rows, longest);
  const std::vector<Range> all_columns = segments_of(columns, all.columns, longest);
  for (const Region& region : regions) {
    const std::vector<Range> row_segments = segments_within(all_rows, region.rows);
    const std::vector<Range> column_segments = segments_within(all_columns, region.columns);
    // Along the wrapped diagonals of the grid of tiles, so that a batch spreads over all windows.
    for (std::size_t shift = 0; shift < column_segments.size(); ++shift) {
      for (std::size_t row = 0; row < row_segments.size(); ++row) {
        add_strips(row_segments[row], column_segments[(row + shift) % column_segments.size()],
                   region.diagonals, width, batch);
        if (batch.size() >= kBatchStrips) hand_over();
      }
    }
  }
  if (!batch.empty()) hand_over();
}

}  // namespace quadrat::mp
