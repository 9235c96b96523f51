#pragma once

#include "dtw/parameters.hpp"
#include "io/document.hpp"

namespace quadrat::dtw {

/// Refuses a series that is too long for add_trace().
void require_traceable(const Problem& problem);

/// Adds to a result every window's LB_pDTW, LB_Keogh and distance, and how the two bounds fare
/// against the threshold.
void add_trace(Document& result, const Problem& problem, int threads);

}  // namespace quadrat::dtw
