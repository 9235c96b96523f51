#pragma once

#include "device/trial.hpp"

namespace quadrat::dtw {

/// The windows of a block.
inline constexpr Knob kCpuTile{"dtw-tile", {1 << 13, 1 << 14, 1 << 16, 1 << 17}};
inline constexpr Knob kOpenClTile{"dtw-tile", {1 << 19, 1 << 21, 1 << 22}};
/// The threads that send blocks to a GPU.
inline constexpr Knob kFeeders{"dtw-feeders", {4, 8, 12}};
/// As ROWS in kernels/dtw/screen.cl.
inline constexpr Knob kStripRows{"dtw-rows", {4, 16}};

Trial trial(const Device& device);

}  // namespace quadrat::dtw
