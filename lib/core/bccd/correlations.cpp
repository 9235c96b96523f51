#include "core/bccd/correlations.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "core/base/array.hpp"
#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/bccd/column_checks.hpp"
#include "core/bccd/cpu/scatter.hpp"

namespace quadrat::bccd {
namespace {

void for_each_complete_row(const TableView& table,
                           const std::function<void(std::span<double>)>& visit) {
  const Index step = rows_per_piece(table.columns);
  std::vector<double> piece;
  for (Index first = 0; first < table.rows; first += step) {
    piece.resize(std::min(step, table.rows - first) * table.columns);
    check_cancellation();
    table.read_into(first, piece);
    for (Index start = 0; start < std::ssize(piece); start += table.columns) {
      const std::span row = std::span(piece).subspan(start, table.columns);
      if (!has_gap(row)) visit(row);
    }
  }
}

/// Brings a column near the origin and to the size of 1, so that its sums neither cancel nor
/// overflow.
struct Extent {
  [[nodiscard]] double reduced(double x) const { return x * gain - least * gain; }

  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();
  /// A power of two.
  double gain = 1;
};

std::vector<Extent> extents_of(const TableView& table, Index& complete_rows) {
  std::vector<Extent> extents(table.columns);
  for_each_complete_row(table, [&](std::span<const double> row) {
    ++complete_rows;
    for (Index i = 0; i < table.columns; ++i)
      extents[i] = {std::min(extents[i].least, row[i]), std::max(extents[i].most, row[i])};
  });
  if (complete_rows < kMinSamples) {
    throw InputError(
        "has {} rows without a missing value, and needs {}; give more, or --drop-column those with "
        "many gaps",
        complete_rows, kMinSamples);
  }
  refuse_constant(table.names, [&](Index i) { return extents[i].least == extents[i].most; });
  for (Extent& extent : extents) {
    const double magnitude =
        std::max({-extent.least, extent.most, std::numeric_limits<double>::min()});
    extent.gain = std::ldexp(1.0, -std::ilogb(magnitude));
  }
  return extents;
}

}  // namespace

std::vector<double> normalised(std::vector<double> covariances, Index size) {
  std::vector<double> deviations(size);
  for (Index i = 0; i < size; ++i)
    deviations[i] = std::sqrt(std::exchange(covariances[i * size + i], 1));
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < i; ++j)
      covariances[j * size + i] = covariances[i * size + j] /= deviations[i] * deviations[j];
  }
  return covariances;
}

double Correlations::usual_effective_samples() const {
  if (information.empty()) return static_cast<double>(samples);
  std::vector<double> all;
  for (Index i = 0; i < size(); ++i) {
    for (Index j = 0; j < i; ++j) all.push_back(effective_samples(i, j));
  }
  const auto chosen = all.begin() + std::ssize(all) * 9 / 10;
  std::ranges::nth_element(all, chosen);
  return *chosen;
}

Correlations Correlations::in_order(std::span<const Variable> order, int threads) const {
  Correlations ordered{.samples = samples, .dropped_rows = dropped_rows};
  ordered.matrix = large_vector(std::ssize(matrix), 0.0, threads);
  for_each_item(size(), threads, [&](int, Index i) {
    for (Index j = 0; j < size(); ++j) ordered.matrix[i * size() + j] = at(order[i], order[j]);
  });
  for (const Variable i : order) {
    ordered.names.push_back(names[i]);
    if (information.empty()) continue;
    ordered.information.push_back(information[i]);
    ordered.autocorrelation.push_back(autocorrelation[i]);
  }
  return ordered;
}

std::vector<Variable> canonical_order(const Correlations& data) {
  std::vector<Index> strengths(data.size());
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < data.size(); ++j)
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative
      strengths[i] += static_cast<Index>(std::abs(data.at(i, j)) * 0x1p24 + 0.5);
  }
  std::vector<Variable> order(data.size());
  std::iota(order.begin(), order.end(), Variable{0});
  std::ranges::sort(order, {}, [&](Variable i) { return std::tie(strengths[i], data.names[i]); });
  return order;
}

Correlations correlations_of(const TableView& table, const Context& context) {
  check_table(table);
  Correlations found{.names = table.names};
  const std::vector<Extent> extents = extents_of(table, found.samples);
  found.dropped_rows = table.rows - found.samples;
  if (found.dropped_rows > 0) {
    context.note("{}: {} of its {} rows have a missing value, and are dropped", table.name,
                 found.dropped_rows, table.rows);
  }

  std::vector<double> means(table.columns);
  for_each_complete_row(table, [&](std::span<const double> row) {
    for (Index i = 0; i < table.columns; ++i) means[i] += extents[i].reduced(row[i]);
  });
  for (double& mean : means) mean /= static_cast<double>(found.samples);
  cpu::Scatter scatter(table.columns, context.threads());
  for_each_complete_row(table, [&](std::span<double> row) {
    for (Index i = 0; i < table.columns; ++i) row[i] = extents[i].reduced(row[i]) - means[i];
    scatter.add(row);
  });
  found.matrix = normalised(scatter.finish(), table.columns);
  refuse_collinear(found, context.threads());
  return found;
}

Correlations given_correlations(const TableView& matrix, Index samples, double prior_scale,
                                int threads) {
  const Index size = matrix.columns;
  if (matrix.rows != size) {
    throw InputError(
        "has {} rows of {} numbers, and so is no correlation matrix; for a table of data, leave "
        "out --samples",
        matrix.rows, size);
  }
  check_names(matrix.names);
  std::vector<double> values = matrix.load().values;
  refuse_constant(matrix.names, [&](Index i) { return !(values[i * size + i] > 0); });
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < i; ++j) {
      double& below = values[i * size + j];
      const double above = values[j * size + i];
      const double tolerance =
          1e-6 * std::sqrt(values[i * size + i]) * std::sqrt(values[j * size + j]);
      if (!(std::abs(below - above) <= tolerance)) {
        throw InputError("has {} and {} for the columns {}; give a full, symmetric matrix", above,
                         below, listed(matrix.names, {j, i}));
      }
      below = below / 2 + above / 2;
    }
  }
  Correlations given{matrix.names, normalised(std::move(values), size), samples};
  if (samples <= size)
    refuse_indefinite(given, prior_scale / 2 / static_cast<double>(samples), threads);
  refuse_collinear(given, threads);
  return given;
}

}  // namespace quadrat::bccd
