#pragma once

#include <span>

#include "core/mp/channels/channel.hpp"
#include "core/mp/collector.hpp"
#include "core/mp/regions.hpp"

namespace quadrat::mp {

/// Finds the neighbours in a region for raw distances or for several channels.
PartialProfile join_channels(const Problem& problem, const Region& region, Context& context);

/// Splits off the first so many diagonals. Raw windows that are near in time are mostly at a like
/// level, so those diagonals give thresholds that spare the others most of their slow path.
std::vector<Region> nearest_first(const Region& region, Index width);

namespace opencl {
/// Does the work of join_channels() on a device with float64. The collectors have a list for each
/// window and level.
void join_channels(const ChannelPair& pair, const Region& local, Collector& of_rows,
                   Collector& of_columns, Context& context, Progress& progress);
}  // namespace opencl

}  // namespace quadrat::mp
