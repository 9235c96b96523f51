#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/dtw/engine.hpp"
#include "core/dtw/query.hpp"

/// The definitions, written plainly. `values` are a window's, from Query::values_of().
namespace quadrat::dtw::reference {

double cost(const Query& query, std::span<const double> values);

/// LB_pDTW: the least costs of a path out of the square of `corner` cells at the beginning and of
/// one into that at the end. The squares may not overlap, and there is one channel.
double corner_bound(const Query& query, std::span<const double> values, Index corner);

/// LB_Keogh.
double envelope_bound(const Query& query, std::span<const double> values);

/// Fills the whole band for every window.
std::unique_ptr<Engine> make_engine(std::span<const Query> queries);

}  // namespace quadrat::dtw::reference
