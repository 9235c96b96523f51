#pragma once

#include "core/device/tuning.hpp"

namespace quadrat::rqa {

/// The longest edge of a tile.
inline constexpr LaunchSetting kCpuTile{"rqa-tile", {1024, 2048, 3072, 8192}};
inline constexpr LaunchSetting kOpenClTile{"rqa-tile", {16384, 32768}};
/// These are ROWS and WORDS in kernels/rqa/compare.cl, and TRACKS in runs.cl.
inline constexpr LaunchSetting kItemRows{"rqa-rows", {2, 8, 16}};
inline constexpr LaunchSetting kItemWords{"rqa-words", {8, 128}};
inline constexpr LaunchSetting kGroupTracks{"rqa-tracks", {64, 256}};
inline constexpr LaunchSetting kQueues{"rqa-queues", {2, 4}};

TuningProblem tuning_problem(const Device& device);

}  // namespace quadrat::rqa
