#pragma once

#include "core/device/tuning.hpp"

namespace quadrat::bccd {

/// The sets of a batch.
inline constexpr LaunchSetting kCpuTile{"bccd-tile", {128, 2048}};
inline constexpr LaunchSetting kOpenClTile{"bccd-tile", {1 << 13, 1 << 14, 1 << 16}};
/// The work-items of a group.
inline constexpr LaunchSetting kItems{"bccd-items", {32, 128}};

TuningProblem tuning_problem(const Device& device);

}  // namespace quadrat::bccd
