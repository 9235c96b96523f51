#include "core/bccd/copula/resampling.hpp"

#include <algorithm>
#include <cmath>

namespace quadrat::bccd {
namespace {

/// Returns a few times the length over which two columns remember their past.
Index block_length(const Correlations& data) {
  if (data.autocorrelation.empty()) return 1;
  std::vector<double> sizes = data.autocorrelation;
  for (double& size : sizes) size = std::abs(size);
  std::ranges::sort(sizes, std::greater());
  const double product = sizes[0] * sizes[1];
  return std::clamp<Index>(std::llround(1 + 10 * product / (1 - product)), 1,
                           std::max<Index>(data.samples / 4, 1));
}

/// This is the circular block bootstrap of Politis and Romano. The rows ascend, to be read in
/// order.
RowList resample(Index rows, Index block, Index seed) {
  Random random(seed);
  std::vector<std::int32_t> counts(rows);
  for (Index taken = 0; taken < rows;) {
    const auto first = static_cast<Index>(random.below(rows));
    for (Index k = 0; k < block && taken < rows; ++k, ++taken) ++counts[(first + k) % rows];
  }
  RowList list;
  list.reserve(rows);
  for (std::int32_t row = 0; row < rows; ++row) list.insert(list.end(), counts[row], row);
  return list;
}

}  // namespace

void require_room_for_resamples(Index count, Index variables) {
  constexpr Index kMaxEntries = 250'000'000;
  if (count * variables * variables <= kMaxEntries) return;
  throw InputError(
      "--bootstrap {}: with {} variables at most {} resamples fit; give fewer, or fewer columns",
      count, variables, kMaxEntries / (variables * variables));
}

std::vector<double> resampled_correlations(const Columns& columns, Imputation& imputation,
                                           const Correlations& data, Index count,
                                           const Device& device) {
  constexpr Index kImputations = 10;
  constexpr Index kMaxListedRows = Index{1} << 26;
  const Index batch =
      std::clamp<Index>(imputation.is_needed() ? ceil_div(count, kImputations) : count, 1,
                        std::max<Index>(kMaxListedRows / columns.rows, 1));
  const Index block = block_length(data);
  const Index entries = columns.variables * columns.variables;
  std::vector<double> all(count * entries);
  for (Index first = 0; first < count; first += batch) {
    // Successive draws resemble each other, and the first ones the means from which they start.
    constexpr int kDrawsBetween = 5;
    for (int draw = 0; draw < kDrawsBetween && imputation.is_needed(); ++draw) imputation.draw();
    std::vector<RowList> lists(std::min(batch, count - first));
    for_each_item(std::ssize(lists), device.threads,
                  [&](int, Index k) { lists[k] = resample(columns.rows, block, first + k); });
    const std::vector<double> sums = sums_of_products(columns, lists, device);
    const std::size_t each = sums.size() / lists.size();
    for_each_item(std::ssize(lists), device.threads, [&](int, Index k) {
      const Moments moments(std::span{sums}.subspan(k * each, each), columns.variables);
      std::ranges::copy(moments.correlations, all.begin() + (first + k) * entries);
    });
  }
  return all;
}

}  // namespace quadrat::bccd
