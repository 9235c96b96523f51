#pragma once

#include "core/rqa/partial_lines.hpp"
#include "core/rqa/problem.hpp"

/// These are the confidence bounds of Schinkel, Marwan, Dimigen and Kurths, "Confidence bounds of
/// recurrence-based complexity measures". Their keys are such as DET_low and DET_high. There are
/// none unless the parameters ask for a bootstrap.
namespace quadrat::rqa {

/// Draws as many lines as there are from each histogram, with replacement, and measures them.
/// `start` gives each window its own random numbers.
Record confidence_bounds(const Lines& lines, const Matrix& matrix, Index start, int threads);

Record blank_bounds(const Parameters& parameters);

}  // namespace quadrat::rqa
