#pragma once

#include "device/trial.hpp"

namespace quadrat::mp {

/// As in kernels/mp/join.cl. Not all combinations fit in local memory.
inline constexpr Knob kItems{"mp-items", {64, 96}};
inline constexpr Knob kDiagonals{"mp-diagonals", {5, 9, 11}};
inline constexpr Knob kBlocks{"mp-blocks", {8, 12, 24}};

Trial trial(const Device& device);

}  // namespace quadrat::mp
