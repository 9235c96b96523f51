#include "core/mp/jobs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace quadrat::mp {
namespace {

template <class Work>
void hand_over(std::vector<Job<Work>>& jobs, const TakeJobs<Work>& take,
               std::size_t least = 1 << 16) {
  if (jobs.size() < least) return;
  take(jobs);
  jobs.clear();
}

/// A higher strip spends less on starting its diagonals. But its margin grows with its height, and
/// has to stay well below the distances that it ranks.
Index height_for(Range rows, const FloatSide& side) {
  constexpr Index kSample = 15;
  constexpr float kRowsPerDistance = 0x1p15F;
  std::array<float, kSample> sample{};
  for (Index k = 0; k < kSample; ++k)
    sample[k] = std::abs(side.shortlist.bounds[rows.begin + k * rows.size() / kSample]);
  std::ranges::nth_element(sample, sample.begin() + kSample / 2);
  const auto allowed = static_cast<Index>(std::min(sample[kSample / 2], 1.0F) * kRowsPerDistance);
  return std::max({allowed, 4 * side.windows.length, Index{4096}});
}

}  // namespace

void for_each_strip_batch(std::span<const Region> areas, const FloatSide& rows,
                          const JobSizes& sizes, const TakeJobs<Strip>& take) {
  const Index width = sizes.properties.strip_diagonals;
  std::vector<Job<Strip>> jobs;
  for (const Region& area : areas) {
    const Range band = area.diagonals[0];
    const Index pieces =
        ceil_div(area.rows.size(), std::min(sizes.longest, height_for(area.rows, rows)));
    for (Index first = band.begin; first < band.end; first += width) {
      for (Index piece = 0; piece < pieces; ++piece) {
        const Strip strip = Strip{part_of(area.rows, piece, pieces), area.columns,
                                  overlap(band, {first, first + width})}
                                .trimmed();
        if (!strip.rows.empty()) jobs.push_back(sizes.job_of(strip, strip.cells()));
      }
      hand_over(jobs, take);
    }
  }
  hand_over(jobs, take, 1);
}

void for_each_tile_batch(std::span<const Range> bands, const PrunedBlocks& blocks,
                         const FloatSide& columns, const JobSizes& sizes,
                         const TakeJobs<PrunedTile>& take) {
  const Index run = columns.cores->shape.run;
  const auto place_of = [&](Index row) {
    return std::ranges::lower_bound(blocks.rows, row, {}, [&](Index b) { return b * run; }) -
           blocks.rows.begin();
  };
  const Index width = sizes.properties.tile_columns;
  std::vector<Job<PrunedTile>> jobs;
  for (const Range band : bands) {
    for (Index first = std::max<Index>(columns.range.begin - run + 1, 0) / width * width;
         first < columns.range.end; first += width) {
      const Range own{first, std::min(first + width, columns.range.end)};
      const Range rows{place_of(own.begin - band.end + 1), place_of(own.end - band.begin)};
      const Index pieces = ceil_div(rows.size(), sizes.properties.tile_blocks);
      for (Index piece = 0; piece < pieces; ++piece) {
        const Range part = part_of(rows, piece, pieces);
        jobs.push_back(sizes.job_of(PrunedTile{part, own, band},
                                    part.size() * run * std::min(own.size(), band.size())));
      }
      hand_over(jobs, take);
    }
  }
  hand_over(jobs, take, 1);
}

std::vector<Strip> strips_around(const PrunedTile& tile, const PrunedBlocks& blocks,
                                 const FloatSide& rows, const FloatSide& columns) {
  const Index run = rows.cores->shape.run;
  const Range reached = overlap({tile.columns.begin, tile.columns.end + run - 1}, columns.range);
  std::vector<Strip> strips;
  for (Index place = tile.listed_rows.begin; place < tile.listed_rows.end; ++place) {
    const Range own =
        overlap({blocks.rows[place] * run, (blocks.rows[place] + 1) * run}, rows.range);
    // Crossing a gap this short costs less than starting the diagonals again.
    if (strips.empty() || own.begin - strips.back().rows.end > rows.windows.length)
      strips.push_back({own, reached, tile.diagonals});
    strips.back().rows.end = own.end;
  }
  return strips;
}

}  // namespace quadrat::mp
