#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/index.hpp"
#include "core/device/device.hpp"

namespace quadrat::bccd {

/// A table in memory, one column after another. A last column of ones follows the variables, so
/// that the sums of products hold the plain sums too.
struct Columns {
  Columns(Index row_count, Index variable_count, int threads = 1);

  [[nodiscard]] std::span<double> operator[](Index x) {
    return std::span(values).subspan(x * rows, rows);
  }
  [[nodiscard]] std::span<const double> operator[](Index x) const {
    return std::span(values).subspan(x * rows, rows);
  }

  Index rows;
  Index variables;
  std::vector<double> values;
};

using RowList = std::vector<std::int32_t>;

/// Returns for each list of rows a square matrix, whose lower triangle has the sums of the products
/// of each two columns. The lists are equally long. The tuned paths give the same bits.
std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists,
                                     const Device& device);

struct Moments {
  Moments() = default;
  /// Takes one such matrix. A constant variable gets no correlation with any other.
  Moments(std::span<const double> sums, Index variables, int threads = 1);

  std::vector<double> means;
  std::vector<double> deviations;
  std::vector<double> correlations;
};

namespace reference {
std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists);
}  // namespace reference

namespace opencl {
/// Takes all lists in one launch, if the device has the memory.
std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists,
                                     OpenClDevice& device);
}  // namespace opencl

}  // namespace quadrat::bccd
