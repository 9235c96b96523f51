#pragma once

#include <optional>
#include <span>

#include "core/base/index.hpp"

namespace quadrat {

/// Returns how many of some ascending distances lie before their largest jump, if that is 30% or
/// more. The jump is a ratio, after a quarter of the median has been added to both sides so that a
/// step from an exact copy to a near one does not count as infinite.
std::optional<Index> count_before_jump(std::span<const double> distances);

}  // namespace quadrat
