#pragma once

#include <cstdint>
#include <vector>

#include "core/rqa/comparison.hpp"

namespace quadrat::rqa {

/// Orders columns as the leaves of a k-d tree do. The tree splits at powers of two, so each aligned
/// run of `leaf` columns, or of two, four or more times as many, is close together in phase space.
std::vector<std::int32_t> kd_order(const AnyComparison& comparison, Range columns, Index leaf,
                                   int threads);

}  // namespace quadrat::rqa
