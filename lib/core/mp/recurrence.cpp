#include "core/mp/recurrence.hpp"

#include <algorithm>
#include <limits>

#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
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

std::span<const Range> touching(std::span<const Range> segments, Range range) {
  const auto first = std::ranges::upper_bound(segments, range.begin, {}, &Range::end);
  return {first, std::ranges::lower_bound(first, segments.end(), range.end, {}, &Range::begin)};
}

std::vector<Range> segments_within(std::span<const Range> segments, Range range, Index longest) {
  std::vector<Range> parts;
  for (const Range segment : touching(segments, range)) {
    const Range shared = overlap(segment, range);
    for (Index first = shared.begin; first < shared.end; first += longest)
      parts.push_back(overlap(shared, {first, first + longest}));
  }
  return parts;
}

}  // namespace

std::vector<Increment> steps_of(const Windows& windows, int threads) {
  std::vector<Increment> steps = large_vector<Increment>(windows.size(), {}, threads);
  for_each_range(windows.size(), threads, [&](Range part) {
    for (Index i = std::max<Index>(part.begin, 1); i < part.end; ++i) {
      const Index entering = i + windows.length - 1;
      steps[i] = {(windows.samples[entering] - windows.samples[i - 1]) / 2,
                  windows.centred(i, entering) + windows.centred(i - 1, i - 1)};
    }
  });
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

Segments::Segments(const Side& of_rows, const Side& of_columns, const Region& region, Index longest,
                   int threads) {
  for_each_item(2, threads, [&](int, Index side) {
    if (side == 0) rows = segments_of(of_rows, region.rows, longest);
    if (side == 1) columns = segments_of(of_columns, region.columns, longest);
  });
}

void for_each_batch(const std::vector<Range>& row_segments,
                    const std::vector<Range>& column_segments, std::span<const Region> regions,
                    StripSize size, const std::function<void(const std::vector<Strip>&)>& take) {
  constexpr std::size_t kBatchStrips = 1 << 16;
  std::vector<Strip> batch;
  Random random(0);
  const auto hand_over = [&] {
    random.shuffle(batch);
    take(batch);
    batch.clear();
  };
  for (const Region& region : regions) {
    const std::vector<Range> rows = segments_within(row_segments, region.rows, size.rows);
    const std::vector<Range> columns = segments_within(column_segments, region.columns, size.rows);
    // Along the diagonals of the grid of tiles, so that a batch spreads over all windows.
    for (std::size_t shift = 0, shifts = 1; shift < shifts; ++shift) {
      for (const Range own : rows) {
        const std::span reached = touching(columns, {own.begin + region.diagonals.front().begin,
                                                     own.end + region.diagonals.back().end});
        shifts = std::max(shifts, reached.size());
        if (shift >= reached.size()) continue;
        add_strips(own, reached[shift], region.diagonals, size.diagonals, batch);
        if (batch.size() >= kBatchStrips) hand_over();
      }
    }
  }
  if (!batch.empty()) hand_over();
}

}  // namespace quadrat::mp
