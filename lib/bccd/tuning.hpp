#pragma once

#include "device/trial.hpp"

namespace quadrat::bccd {

/// The sets of a batch.
inline constexpr Knob kCpuTile{"bccd-tile", {128, 2048}};
inline constexpr Knob kOpenClTile{"bccd-tile", {1 << 13, 1 << 14, 1 << 16}};
/// The work-items of a group.
inline constexpr Knob kItems{"bccd-items", {32, 128}};

Trial trial(const Device& device);

}  // namespace quadrat::bccd
