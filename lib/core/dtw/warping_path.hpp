#pragma once

#include <span>
#include <vector>

#include "core/dtw/query.hpp"

namespace quadrat::dtw {

/// The cells of a cheapest path from the first to the last, as pairs of a row and a column.
/// `values` are a window's, from Query::values_of().
std::vector<Index> warping_path(const Query& query, std::span<const double> values);

}  // namespace quadrat::dtw
