#include "core/bccd/column_checks.hpp"

#include <cmath>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/bccd/cholesky.hpp"
#include "core/bccd/regression.hpp"

namespace quadrat::bccd {
namespace {

/// A table looks so if --samples was forgotten.
bool looks_like_correlations(const TableView& table) {
  if (table.rows != table.columns) return false;
  const std::vector<double> values = table.load().values;
  for (Index i = 0; i < table.rows; ++i) {
    if (std::abs(values[i * table.rows + i] - 1) > 1e-9 || values[i] != values[i * table.rows])
      return false;
  }
  return true;
}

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

void check_table(const TableView& table) {
  check_names(table.names);
  if (looks_like_correlations(table))
    throw InputError("looks like a correlation matrix; give the number of its --samples");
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

void refuse_collinear_pairs(const Correlations& data) {
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < i; ++j) {
      const double unexplained = 1 - data.at(i, j) * data.at(i, j);
      if (unexplained < kMinUnexplained) refuse_dependent(data, {j, i}, unexplained);
    }
  }
}

void refuse_collinear(const Correlations& data, int threads) {
  refuse_collinear_pairs(data);
  if (data.samples > data.size()) refuse_indefinite(data, 0, threads);
}

void refuse_indefinite(const Correlations& data, double slack, int threads) {
  constexpr double kMinWeight = 1e-4;
  Cholesky factor;
  // The threads take a block of rows as far as the rows before it allow.
  constexpr Index kBlock = 64;
  std::vector<std::vector<double>> block(kBlock);
  for (Index i = 0; i < data.size(); ++i) {
    if (i % kBlock == 0) {
      for_each_item(std::min(kBlock, data.size() - i), i > 0 ? threads : 1, [&](int, Index k) {
        const auto first = data.matrix.begin() + (i + k) * data.size();
        block[k].assign(first, first + i + k + 1);
        block[k].back() += slack;
        factor.substitute(block[k], 0);
      });
    }
    const double unexplained = factor.add_row(std::move(block[i % kBlock]), i - i % kBlock);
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
