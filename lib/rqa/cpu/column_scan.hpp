#pragma once

#include "rqa/comparison.hpp"
#include "rqa/partial_lines.hpp"

namespace quadrat::rqa::cpu {

/// Goes down strips of columns a row at a time, and does scalar work only where a row differs from
/// the one above.
ColumnScan scan_columns(const Criteria& criteria, Range columns, Shape shape,
                        const LineParameters& parameters, int threads);

}  // namespace quadrat::rqa::cpu
