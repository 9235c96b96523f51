#pragma once

#include "device/trial.hpp"

namespace quadrat::rqa {

/// The longest edge of a tile.
inline constexpr Knob kCpuTile{"rqa-tile", {1024, 2048, 3072, 8192}};
inline constexpr Knob kOpenClTile{"rqa-tile", {16384, 32768}};
/// As ROWS and WORDS in kernels/rqa/compare.cl, and TRACKS in runs.cl.
inline constexpr Knob kItemRows{"rqa-rows", {2, 8, 16}};
inline constexpr Knob kItemWords{"rqa-words", {8, 128}};
inline constexpr Knob kGroupTracks{"rqa-tracks", {64, 256}};
inline constexpr Knob kQueues{"rqa-queues", {2, 4}};

Trial trial(const Device& device);

}  // namespace quadrat::rqa
