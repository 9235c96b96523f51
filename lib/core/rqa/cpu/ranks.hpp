#pragma once

#include <span>

#include "core/rqa/comparison.hpp"
#include "core/rqa/distance_counts.hpp"

/// These go through all cells. The comparison kernel sifts out the few that may matter, and only
/// their distances are worked out one by one. Both change the criterion's thresholds.
namespace quadrat::rqa::cpu {

DistanceCounts count_distances(Criterion& criterion, Key low, Key high, Shape shape,
                               const Context& context);

/// Fills in the distance that has this rank in its column, wherever that is kUnknownKey.
void rank_in_columns(Criterion& criterion, Shape shape, Index rank, std::span<Key> distances,
                     const Context& context);

}  // namespace quadrat::rqa::cpu
