#pragma once

#include "core/bccd/correlations.hpp"
#include "core/bccd/parameters.hpp"

namespace quadrat::bccd {

/// One core takes this long for each row and each two columns.
inline constexpr double kSecondsPerProduct = 5e-11;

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

  Parameters parameters;
  Correlations data;
  /// Has a correlation matrix for each resample of the bootstrap, one after another.
  std::vector<double> resamples;

 private:
  void fill_in_defaults();
};

}  // namespace quadrat::bccd
