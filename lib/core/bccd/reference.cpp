#include "core/bccd/moments.hpp"

#include "core/base/threads.hpp"

namespace quadrat::bccd::reference {

std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists) {
  std::vector<double> sums;
  for (const RowList& rows : lists) {
    for (Index i = 0; i <= columns.variables; ++i) {
      check_cancellation();
      for (Index j = 0; j <= columns.variables; ++j) {
        double& sum = sums.emplace_back();
        for (const std::int32_t row : rows) sum += j <= i ? columns[i][row] * columns[j][row] : 0;
      }
    }
  }
  return sums;
}

}  // namespace quadrat::bccd::reference
