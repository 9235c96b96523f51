#pragma once

#include <memory>

#include "core/bccd/bayes_factors.hpp"
#include "core/bccd/engine.hpp"
#include "core/device/device.hpp"

namespace quadrat::bccd::opencl {

/// Walks the tree of classes with a work-item for each set.
std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors,
                                    const Device& device);

}  // namespace quadrat::bccd::opencl
