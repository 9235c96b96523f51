#include "core/bccd/column_checks.hpp"

#include <cmath>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/bccd/cholesky.hpp"

namespace quadrat::bccd {
namespace {

/// The share of a variance below which what is left is taken for the rounding of printed numbers.
constexpr double kMinUnexplained = 1e-10;

/// `unexplained` is the share of the last column's variance that the others leave.
[[noreturn]] void refuse_dependent(const Correlations& data, const std::vector<Index>& columns,
                                   double unexplained) {
  constexpr double kBeyondRounding = -1e-6;
  if (unexplained < kBeyondRounding) {
    throw InputError(
        "no data can have the correlations of the columns {}; check them, or give more digits",
        listed(data.names, columns));
  }
  throw InputError("the columns {} are collinear; give --drop-column for one of them",
                   listed(data.names, columns));
}

}  // namespace

std::string listed(const std::vector<std::string>& names, const std::vector<Index>& columns) {
  std::vector<std::string> items;
  items.reserve(columns.size());
  for (const Index column : columns) items.push_back(excerpt(names[column]));
  return short_list(items);
}

void check_names(const std::vector<std::string>& names) {
  if (names.size() < 2 || std::ssize(names) > kMaxVariables) {
    throw InputError(
        "causal discovery takes from 2 to {} columns, not {}; choose others with --column",
        kMaxVariables, names.size());
  }
  std::map<std::string, int> counts;
  std::vector<Index> doubles;
  for (Index i = 0; i < std::ssize(names); ++i) {
    if (++counts[names[i]] == 2) doubles.push_back(i);
  }
  if (doubles.empty()) return;
  throw InputError("several columns are named {}; rename them, or give --drop-column a number",
                   listed(names, doubles));
}

void refuse_constant(const std::vector<std::string>& names,
                     const std::function<bool(Index)>& is_constant) {
  std::vector<Index> constant;
  for (Index i = 0; i < std::ssize(names); ++i) {
    if (is_constant(i)) constant.push_back(i);
  }
  if (constant.empty()) return;
  throw InputError("has constant columns ({}); leave them out with --drop-column",
                   listed(names, constant));
}

void refuse_collinear(const Correlations& data) {
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < i; ++j) {
      const double unexplained = 1 - data.at(i, j) * data.at(i, j);
      if (unexplained < kMinUnexplained) refuse_dependent(data, {j, i}, unexplained);
    }
  }
  if (data.samples > data.size()) refuse_indefinite(data, 0);
}

void refuse_indefinite(const Correlations& data, double slack) {
  constexpr double kMinWeight = 1e-4;
  Cholesky factor;
  for (Index i = 0; i < data.size(); ++i) {
    check_cancellation();
    const auto first = data.matrix.begin() + i * data.size();
    std::vector<double> row(first, first + i + 1);
    row.back() += slack;
    const double unexplained = factor.add_row(row);
    if (unexplained >= kMinUnexplained) continue;
    const std::vector<double> weights = factor.regression();
    std::vector<Index> columns;
    for (Index j = 0; j <= i; ++j) {
      if (j == i || std::abs(weights[j]) > kMinWeight) columns.push_back(j);
    }
    refuse_dependent(data, columns, unexplained);
  }
}

}  // namespace quadrat::bccd
