#pragma once

#include <memory>

#include "core/bccd/designs/bge.hpp"
#include "core/bccd/designs/engine.hpp"
#include "core/bccd/parameters.hpp"

namespace quadrat::bccd::designs {

/// The scoring loop of the bachelor's thesis on accelerating BCCD with CUDA. It takes one set at a
/// time, and works out four determinants and their logarithms for each node of each structure: in
/// a loop on the CPU, or in a kernel of 1,024 work-items. The host then weighs the scores.
///
/// Its effort holds the seconds in that loop or kernel alone.
std::unique_ptr<Engine> make_per_structure(const Bge& bge, const Parameters& parameters,
                                           const Device& device);

}  // namespace quadrat::bccd::designs
