#pragma once

#include <memory>

#include "core/bccd/bayes_factors.hpp"
#include "core/bccd/engine.hpp"

namespace quadrat::bccd::cpu {

/// Walks the tree of classes with a set in each lane of a vector.
std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors);

}  // namespace quadrat::bccd::cpu
