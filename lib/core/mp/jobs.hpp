#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/mp/division.hpp"

/// These cut the work of a pass into jobs for a screen, and hand them over in batches.
namespace quadrat::mp {

template <class Work>
using TakeJobs = std::function<void(std::span<const Job<Work>>)>;

struct JobSizes {
  template <class Work>
  [[nodiscard]] Job<Work> job_of(const Work& work, Index cells) const {
    constexpr Index kBurst = 256;
    return {work, cells, kBurst + static_cast<Index>(rivals_per_cell * static_cast<double>(cells))};
  }

  Screen::Properties properties;
  /// No strip has more rows than this.
  Index longest;
  double rivals_per_cell;
};

/// `rows` is the side whose windows the rows of the areas are. Each area has one band of diagonals.
void for_each_strip_batch(std::span<const Region> areas, const FloatSide& rows,
                          const JobSizes& sizes, const TakeJobs<Strip>& take);

void for_each_tile_batch(std::span<const Range> bands, const PrunedBlocks& blocks,
                         const FloatSide& columns, const JobSizes& sizes,
                         const TakeJobs<PrunedTile>& take);

/// Returns strips that have all cells of the tile.
std::vector<Strip> strips_around(const PrunedTile& tile, const PrunedBlocks& blocks,
                                 const FloatSide& rows, const FloatSide& columns);

}  // namespace quadrat::mp
