#pragma once

#include "core/rqa/comparison.hpp"
#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa::cpu {

/// Goes down strips of columns a row at a time, and does scalar work only where a row differs from
/// the one above.
ColumnScan scan_columns(const Criteria& criteria, Range columns, Shape shape,
                        const Parameters& parameters, const Context& context);

}  // namespace quadrat::rqa::cpu
