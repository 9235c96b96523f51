#pragma once

#include "core/bccd/bge.hpp"
#include "core/bccd/correlations.hpp"
#include "core/bccd/parameters.hpp"

namespace quadrat::bccd {

struct Data {
  /// It has a column for each variable, or is their covariance matrix if its samples are given.
  TableView table;
};

struct Problem {
  /// Both refuse what cannot be analysed, and fill in the defaults that depend on the data.
  Problem(const Data& given_data, const Parameters& given, Context& context);
  Problem(Correlations correlations, const Parameters& given);

  /// Returns the parameters of its file of scores.
  [[nodiscard]] Record describe() const;

  Correlations data;
  Parameters parameters;
  Prior prior;
};

/// Returns the score with the variables in this order, or else in that of the columns.
Bge score_of(const Problem& problem, std::span<const Variable> order = {});

}  // namespace quadrat::bccd
