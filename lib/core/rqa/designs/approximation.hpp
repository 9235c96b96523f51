#pragma once

#include "core/base/record.hpp"
#include "core/rqa/embedding.hpp"

namespace quadrat::rqa::designs {

/// RR and DET as Schultz et al. estimate them in "Approximation of diagonal line based measures in
/// recurrence quantification analysis". Samples are rounded down to multiples of twice the radius,
/// and equal stretches of vectors are counted by sorting. The main diagonal counts as a line.
Record approximate(const Embedding& embedding, double radius, Index min_diagonal);

}  // namespace quadrat::rqa::designs
