#pragma once

#include <memory>

#include "core/dtw/engine.hpp"
#include "core/dtw/problem.hpp"

namespace quadrat::dtw::designs {

/// One window at a time through the cascade that Rakthanmanon et al. describe in "Searching and
/// Mining Trillions of Time Series Subsequences under Dynamic Time Warping": the UCR Suite's.
std::unique_ptr<Engine> make_baseline(const Problem& problem);

}  // namespace quadrat::dtw::designs
