#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/mp/collector.hpp"
#include "core/mp/regions.hpp"
#include "core/series/windows.hpp"

/// Along a diagonal, the covariance of two windows follows from the one before:
///
///     cov(i, j) = cov(i - 1, j - 1) + step[i].df * step[j].dg + step[i].dg * step[j].df
///
/// Its rounding errors ride along, and those of large windows swamp the covariances of small ones.
/// So each series is cut into segments wherever a bound on that error says so, and every diagonal
/// starts afresh on entering a tile of two segments.
namespace quadrat::mp {

struct Increment {
  double df = 0;
  double dg = 0;
};

/// The rows or the columns of a region.
struct Side {
  const Windows& windows;
  const std::vector<Increment>& steps;
  Collector& collector;

  [[nodiscard]] bool wants_neighbour(Index i) const {
    return !collector.keys_to_beat.empty() && windows.inverse_norms[i] > 0;
  }
};

std::vector<Increment> steps_of(const Windows& windows, int threads = 1);

/// Cuts `range` into segments of at most `longest` windows, within which the recurrence keeps to
/// the tolerance.
std::vector<Range> segments_of(const Side& side, Range range, Index longest);

/// The segments of a region's rows and of its columns.
struct Segments {
  Segments(const Side& of_rows, const Side& of_columns, const Region& region, Index longest,
           int threads);

  std::vector<Range> rows;
  std::vector<Range> columns;
};

/// These are the most rows and diagonals of a strip.
struct StripSize {
  Index rows;
  Index diagonals;
};

/// Hands over all strips in the tiles of the regions, in batches. A batch is shuffled, so that
/// strips that run together seldom share windows, and the later ones find good neighbours already
/// known.
void for_each_batch(const std::vector<Range>& row_segments,
                    const std::vector<Range>& column_segments, std::span<const Region> regions,
                    StripSize size, const std::function<void(const std::vector<Strip>&)>& take);

}  // namespace quadrat::mp
