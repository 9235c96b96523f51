#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/bccd/correlations.hpp"

/// Refusals of data from which no graph can be learnt. Each names the columns.
namespace quadrat::bccd {

std::string listed(const std::vector<std::string>& names, const std::vector<Index>& columns);

/// Their number, and that no two are the same.
void check_names(const std::vector<std::string>& names);
/// Also refuses a correlation matrix in the place of a table.
void check_table(const TableView& table);
void refuse_constant(const std::vector<std::string>& names,
                     const std::function<bool(Index)>& is_constant);

void refuse_collinear_pairs(const Correlations& data);
/// With no more samples than variables, some are bound to be. Then this refuses only pairs.
void refuse_collinear(const Correlations& data, int threads);
/// Unless adding `slack` to the diagonal makes the matrix positive definite.
void refuse_indefinite(const Correlations& data, double slack, int threads);

}  // namespace quadrat::bccd
