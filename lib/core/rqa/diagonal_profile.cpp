#include "core/rqa/diagonal_profile.hpp"

#include <algorithm>

#include "core/base/numbers.hpp"
#include "core/rqa/cpu/kernels.hpp"
#include "core/rqa/reference.hpp"

namespace quadrat::rqa {
namespace {

/// Counts the recurrent points of the diagonals whose column - row is within `max_lag` of 0.
std::vector<Index> points_by_lag(const Criteria& criteria, Shape shape, Index max_lag,
                                 const Context& context) {
  constexpr Index kBandRows = 128;
  const int threads = context.threads();
  std::vector points(threads, std::vector<Index>(2 * max_lag + 1));
  std::vector<BitMatrix> tiles(threads);
  for_each_item(ceil_div(shape.rows, kBandRows), threads, [&](int worker, Index band) {
    const Range rows = overlap({0, shape.rows}, {band * kBandRows, (band + 1) * kBandRows});
    const Tile tile{rows, overlap({0, shape.columns}, {rows.begin - max_lag, rows.end + max_lag}),
                    false};
    if (tile.columns.empty()) return;
    BitMatrix& bits = tiles[worker];
    if (context.device.kind == Device::Kind::reference) {
      bits = reference::build_submatrix(reference::cells_of(criteria), tile);
    } else {
      cpu::compare(criteria, tile, bits);
    }
    for (Index row = 0; row < rows.size(); ++row) {
      bits.for_each_point(row, [&](Index column) {
        const Index lag = tile.columns.begin + column - rows.begin - row;
        if (std::abs(lag) <= max_lag) ++points[worker][max_lag + lag];
      });
    }
  });
  for (const std::vector<Index>& more : std::span(points).subspan(1))
    std::ranges::transform(points[0], more, points[0].begin(), std::plus());
  return points[0];
}

}  // namespace

std::vector<double> diagonal_profile(const Criteria& criteria, const Trajectories& vectors,
                                     const Matrix& matrix, const Context& context) {
  const Shape shape = matrix.shape();
  const Index max_lag = matrix.parameters.max_lag.value_or(0);
  const std::vector<bool> rows = vectors.whole_rows();
  const std::vector<bool> columns = vectors.whole_columns();
  const auto whole_cells = [&](Index lag) {
    if (matrix.skipped == 0) return shape.cells_on_diagonal(lag);
    const Range along = overlap({0, shape.rows}, {-lag, shape.columns - lag});
    Index cells = 0;
    for (Index row = along.begin; row < along.end; ++row)
      cells += rows[row] && columns[row + lag] ? 1 : 0;
    return cells;
  };
  std::vector<double> rates;
  for (const Index points : points_by_lag(criteria, shape, max_lag, context)) {
    const auto cells = static_cast<double>(whole_cells(std::ssize(rates) - max_lag));
    rates.push_back(cells > 0 ? static_cast<double>(points) / cells : kMissingValue);
  }
  if (matrix.is_transposed) std::ranges::reverse(rates);
  return rates;
}

Record profile_peak(std::span<const double> rates, const Matrix& matrix) {
  const Index max_lag = std::ssize(rates) / 2;
  const Range theiler_window = matrix.parameters.theiler_window();
  double peak_lag = kMissingValue;
  double peak_rate = kMissingValue;
  for (Index distance = 0; distance <= max_lag && !rates.empty(); ++distance) {
    for (const Index lag : {distance, -distance}) {
      const double rate = rates[max_lag + lag];
      if (theiler_window.contains(matrix.is_transposed ? -lag : lag) || is_missing(rate) ||
          rate <= peak_rate)
        continue;
      peak_rate = rate;
      if (rate > 0) peak_lag = static_cast<double>(lag);
    }
  }
  return {{"peak_lag", peak_lag}, {"peak_rate", peak_rate}};
}

}  // namespace quadrat::rqa
