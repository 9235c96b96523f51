#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::bccd::cpu {

/// Sums the products of each two columns. Every sum runs over the rows in the same way, so its bits
/// depend neither on the place of its columns nor on the vectors or the threads.
class Scatter {
 public:
  /// The columns that are multiplied together: one vector of the widest kind.
  static constexpr Index kPanel = 8;
  /// The rows that are summed before they join the total.
  static constexpr Index kRows = 256;

  Scatter(Index columns, int threads);

  void add(std::span<const double> row);
  /// Adds these rows of columns that lie one after another. It must not follow the other add().
  void add(std::span<const double> columns, std::span<const std::int32_t> rows);
  /// A square matrix, of which the lower triangle is filled.
  std::vector<double> finish();

 private:
  void flush();

  Index columns_;
  int threads_;
  Index rows_ = 0;
  /// They lie in the order of panel, row and column.
  std::vector<double> pending_;
  std::vector<double> sums_;
};

}  // namespace quadrat::bccd::cpu
