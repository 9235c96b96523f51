#pragma once

#include <cstdint>

#include "core/series/table.hpp"

/// These change a column of a series before an analysis sees it.
namespace quadrat {

enum class Missing : std::uint8_t { refuse, skip, interpolate };

/// Fills gaps by straight lines. Before the first value and after the last, that value is repeated.
void interpolate(Table& table, Index column);

/// Shifts and scales it so that its first `rows` rows have the mean 0 and the deviation 1. If those
/// are all equal, it is only shifted.
void standardise(Table& table, Index column, Index rows);

}  // namespace quadrat
