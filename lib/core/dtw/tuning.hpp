#pragma once

#include "core/device/tuning.hpp"

namespace quadrat::dtw {

/// The windows of a block.
inline constexpr LaunchSetting kCpuTile{"dtw-tile", {1 << 13, 1 << 14, 1 << 16, 1 << 17}};
inline constexpr LaunchSetting kOpenClTile{"dtw-tile", {1 << 19, 1 << 21, 1 << 22}};
/// The threads that send blocks to a GPU.
inline constexpr LaunchSetting kHostThreads{"dtw-feeders", {4, 8, 12}};
/// This is ROWS in kernels/dtw/screen.cl.
inline constexpr LaunchSetting kStripRows{"dtw-rows", {4, 16}};

TuningProblem tuning_problem(const Device& device);

}  // namespace quadrat::dtw
