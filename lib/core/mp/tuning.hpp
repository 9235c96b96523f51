#pragma once

#include "core/device/tuning.hpp"

namespace quadrat::mp {

/// These are the definitions of kernels/mp/join.cl. Not all combinations fit in local memory.
inline constexpr LaunchSetting kItems{"mp-items", {64, 96}};
inline constexpr LaunchSetting kDiagonals{"mp-diagonals", {5, 9, 11}};
inline constexpr LaunchSetting kBlocks{"mp-blocks", {8, 12, 24}};

TuningProblem tuning_problem(const Device& device);

}  // namespace quadrat::mp
