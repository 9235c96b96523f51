#pragma once

#include <memory>

#include "core/dtw/engine.hpp"
#include "core/dtw/problem.hpp"

namespace quadrat::dtw::designs {

/// One window at a time through the cascade that Rakthanmanon et al. describe in "Searching and
/// Mining Trillions of Time Series Subsequences under Dynamic Time Warping": the UCR Suite's.
std::unique_ptr<Engine> make_baseline(const Problem& problem);

/// The design of Huang et al., "DTW-Based Subsequence Similarity Search on AMD Heterogeneous
/// Computing Platform". The host normalises, and a kernel applies LB_pDTW and LB_Keogh. The host
/// lists the survivors in the head array and joins neighbours into segments. Each segment is
/// normalised as a whole, so that its windows share one matrix of differences: that makes the
/// result approximate. One kernel fills the matrices, and another finds the paths.
///
/// Its effort holds the seconds in each OpenCL call and kernel.
std::unique_ptr<Engine> make_paper(const Problem& problem, OpenClDevice& device);

}  // namespace quadrat::dtw::designs
