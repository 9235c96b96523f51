#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/dtw/engine.hpp"
#include "core/dtw/query.hpp"

/// The definitions, written plainly. `values` are a window's, from Query::values_of().
namespace quadrat::dtw::reference {

/// The least cost of a path to each cell in the band of a row, given those of the row above it.
std::vector<double> next_row(const Query& query, Index row, double value,
                             std::span<const double> above);

double cost(const Query& query, std::span<const double> values);

/// LB_pDTW: the least costs of a path out of the square of `corner` cells at the beginning and of
/// one into that at the end. The squares may not overlap.
double corner_bound(const Query& query, std::span<const double> values, Index corner);

/// LB_Keogh.
double envelope_bound(const Query& query, std::span<const double> values);

/// Fills the whole band for every window.
std::unique_ptr<Engine> make_engine(const Query& query);

}  // namespace quadrat::dtw::reference
