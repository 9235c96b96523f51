#pragma once

#include <memory>

#include "bccd/bayes_factors.hpp"
#include "bccd/engine.hpp"
#include "device/device.hpp"

namespace quadrat::bccd::opencl {

/// Walks the tree of classes with a work-item for each set.
std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors,
                                    const Device& device);

}  // namespace quadrat::bccd::opencl
