#pragma once

#include <vector>

#include "core/base/record.hpp"
#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa {

/// The measures that docs/rqa.md defines, under their JSON keys. An undefined one is NaN.
/// `cells` is the denominator of RR.
Record measures(const Lines& lines, Shape shape, Index cells, const Parameters& parameters);

/// The share of recurrent points on each diagonal, from the lowest.
std::vector<double> diagonal_rates(const Lines& lines, Shape shape);

}  // namespace quadrat::rqa
