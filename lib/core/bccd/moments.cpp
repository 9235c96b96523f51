#include "core/bccd/moments.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"
#include "core/bccd/cpu/scatter.hpp"
#include "core/bccd/regression.hpp"

namespace quadrat::bccd {

Columns::Columns(Index row_count, Index variable_count, int threads)
    : rows(row_count),
      variables(variable_count),
      values(large_vector(rows * (variables + 1), 0.0, threads)) {
  std::ranges::fill((*this)[variables], 1);
}

std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists,
                                     const Device& device) {
  if (device.kind == Device::Kind::reference) return reference::sums_of_products(columns, lists);
  if (device.kind == Device::Kind::opencl && device.has_float64 && !lists[0].empty())
    return opencl::sums_of_products(columns, lists, *device.opencl);
  const Index size = columns.variables + 1;
  const auto of_list = [&](const RowList& rows, int threads) {
    cpu::Scatter scatter(size, threads);
    scatter.add(columns.values, rows);
    return scatter.finish();
  };
  if (lists.size() == 1) return of_list(lists[0], device.threads);
  std::vector<double> sums(lists.size() * size * size);
  for_each_item(std::ssize(lists), device.threads, [&](int, Index list) {
    std::ranges::copy(of_list(lists[list], 1), sums.begin() + list * size * size);
  });
  return sums;
}

Moments::Moments(std::span<const double> sums, Index variables, int threads)
    : correlations(large_vector(variables * variables, 1.0, threads)) {
  const Index size = variables + 1;
  const double count = sums[size * size - 1];
  for (Index i = 0; i < variables; ++i) {
    means.push_back(sums[variables * size + i] / count);
    deviations.push_back(
        std::sqrt(std::max(sums[i * size + i] / count - square(means[i]), kMinUnexplained)));
  }
  for_each_item(variables, threads, [&](int, Index i) {
    for (Index j = 0; j < i; ++j) {
      const double covariance = sums[i * size + j] / count - means[i] * means[j];
      correlations[i * variables + j] = correlations[j * variables + i] =
          covariance / (deviations[i] * deviations[j]);
    }
  });
}

}  // namespace quadrat::bccd
