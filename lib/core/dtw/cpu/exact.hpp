#pragma once

#include <span>

#include "core/dtw/query.hpp"

namespace quadrat::dtw::cpu {

/// reference::cost() to the bit, with the cells of an anti-diagonal in the lanes.
double exact_cost(const Query& query, std::span<const double> values);

}  // namespace quadrat::dtw::cpu
