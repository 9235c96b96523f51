#pragma once

// The core has one function for each analysis, of the form
//
//     Result analyse(const Data&, const Parameters&, Context&);
//
// It takes views of memory and returns memory. docs/examples/core.cpp calls all four.

#include "core/bccd/analysis.hpp"
#include "core/dtw/analysis.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/consensus.hpp"
#include "core/mp/regimes.hpp"
#include "core/rqa/analysis.hpp"
