#pragma once

#include <hwy/aligned_allocator.h>

#include <vector>

#include "core/mp/recurrence.hpp"

namespace quadrat::mp::cpu {

/// A strip is worked in chunks of this many diagonals and rows, whose columns fit the second cache.
inline constexpr Index kStripWidth = 1024;
inline constexpr Index kChunkRows = 2048;

/// Holds what a chunk knows of its rows or its columns.
struct Candidates {
  explicit Candidates(Index size) : inverse_norms(size), thresholds(size), partners(size) {}

  /// 0 for a window that is outside the strip or not ordinary.
  std::vector<double> inverse_norms;
  /// This is what a covariance times the partner's inverse norm has to reach.
  std::vector<double> thresholds;
  /// The partner that raised the threshold and has not been offered to the collector yet, or -1.
  std::vector<Index> partners;
};

/// One thread's scratch memory.
struct StripWorkspace {
  static constexpr Index kMaxLanes = 8;
  static constexpr Index kColumns = kStripWidth + kChunkRows + kMaxLanes;

  std::vector<double> covariances = std::vector<double>(kStripWidth);
  std::vector<Increment> row_steps = std::vector<Increment>(kChunkRows);
  std::vector<double> row_norms = std::vector<double>(kChunkRows);
  std::vector<double> column_df = std::vector<double>(kColumns);
  std::vector<double> column_dg = std::vector<double>(kColumns);
  Candidates rows{kChunkRows};
  Candidates columns{kColumns};
  /// This has, for each column, the least correlation worth a look in the band's width from there
  /// on. Bars only rise, so this holds for the whole chunk.
  std::vector<double> least_thresholds = std::vector<double>(kColumns);
  /// This has, for each column, whole vectors of df, dg and the inverse norm from there on. A band
  /// of diagonals moves one column with each row, and this way it loads them aligned.
  hwy::AlignedFreeUniquePtr<double[]> vectors =  // NOLINT(modernize-avoid-c-arrays)
      hwy::AllocateAligned<double>(3 * kMaxLanes * kColumns);
};

/// Offers the neighbours in a strip of a tile to the collectors. Threads may do so side by side.
/// It gives up where too many correlations are too near 1 to rank, and returns what it has left.
[[nodiscard]] Strip join(Side& rows, Side& columns, const Strip& strip, StripWorkspace& workspace);

}  // namespace quadrat::mp::cpu
