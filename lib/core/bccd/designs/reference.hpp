#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/bccd/designs/bge.hpp"
#include "core/bccd/designs/engine.hpp"
#include "core/bccd/designs/tables.hpp"

/// The method as it is defined: a score for each class, and a sum over the classes for each
/// statement.
namespace quadrat::bccd::reference {

/// Appends the probability of each statement, given each class's log likelihood.
void add_probabilities(const Tables& tables, std::span<const double> scores,
                       std::vector<double>& probabilities);

std::unique_ptr<Engine> make_engine(const Bge& bge);

}  // namespace quadrat::bccd::reference
