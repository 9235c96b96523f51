#pragma once

#include <vector>

#include "core/device/context.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

struct Screened {
  /// These parts are left to float64.
  std::vector<Region> rest;
  Index cells_computed = 0;
};

/// Returns whether the region repays the work on each window that screening takes.
bool repays_screening(const Side& rows, const Side& columns, const Region& region,
                      const Parameters& parameters, const Device& device);

/// Finds the nearest neighbours in as much of the region as float32 can rank, and offers them to the
/// collectors. It goes through the diagonals in passes that grow fourfold. Each leaves tighter
/// bounds, from which the next decides where to prune.
Screened screen(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                Context& context, Progress& progress);

}  // namespace quadrat::mp
