#pragma once

#include <span>
#include <vector>

#include "core/dtw/query.hpp"

namespace quadrat::dtw::cpu {

/// reference::cost() to the bit, with the cells of an anti-diagonal in the lanes.
double exact_cost(const Query& query, std::span<const double> values);

/// Returns the cells of a cheapest path from the first to the last, as pairs of a row and a column.
std::vector<Index> warping_path(const Query& query, std::span<const double> values);

}  // namespace quadrat::dtw::cpu
