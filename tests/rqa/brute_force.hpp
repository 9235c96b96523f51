#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/rqa/partial_lines.hpp"
#include "core/rqa/problem.hpp"

/// The definition, on the whole matrix: no symmetry, shards, open runs or scaling.
namespace quadrat::rqa::brute_force {

using Cells = std::vector<std::vector<bool>>;

/// Squared for the Euclidean metric, and NaN with a missing value.
template <class Real>
Real distance(Sides sides, Metric metric, Index i, Index j) {
  Real squares = 0;
  Real sum = 0;
  Real largest = 0;
  const Index columns = sides.rows.columns;
  for (Index column = 0; column < columns; ++column) {
    for (Index offset = 0; offset <= sides.rows.delays.reach(); offset += sides.rows.delays.delay) {
      const Real gap =
          std::abs(static_cast<Real>(sides.rows.samples[(i + offset) * columns + column]) -
                   static_cast<Real>(sides.columns.samples[(j + offset) * columns + column]));
      squares += gap * gap;
      sum += gap;
      largest = std::max(largest, gap);
    }
  }
  if (metric == Metric::euclidean) return squares;
  return metric == Metric::manhattan || std::isnan(sum) ? sum : largest;
}

/// Among those in the columns that have no missing value; infinity if they are too few.
template <class Real>
Real ranked(Sides sides, const Parameters& matrix, Range columns) {
  std::vector<Real> all;
  for (Index j = columns.begin; j < columns.end; ++j) {
    for (Index i = 0; i < sides.rows.vectors(); ++i)
      all.push_back(distance<Real>(sides, matrix.metric, i, j));
  }
  std::erase_if(all, [](Real x) { return std::isnan(x); });
  std::ranges::sort(all);
  Index rank = matrix.neighbours.value_or(0) - (matrix.compare == Compare::at_most ? 1 : 0);
  if (matrix.rate) rank = static_cast<Index>(*matrix.rate * static_cast<double>(all.size() - 1));
  return rank < std::ssize(all) ? all[rank] : std::numeric_limits<Real>::infinity();
}

template <class Real>
void restrict_to(Cells& cells, Sides sides, const Parameters& matrix, double radius) {
  const auto in_units = [&](double length) {
    const auto real = static_cast<Real>(length);
    return matrix.metric == Metric::euclidean ? real * real : real;
  };
  Real limit =
      !matrix.rate ? in_units(radius) : ranked<Real>(sides, matrix, {0, sides.columns.vectors()});
  for (Index j = 0; j < sides.columns.vectors(); ++j) {
    if (matrix.neighbours > 0) limit = ranked<Real>(sides, matrix, {j, j + 1});
    for (Index i = 0; i < sides.rows.vectors(); ++i) {
      const Real apart = distance<Real>(sides, matrix.metric, i, j);
      const bool is_near = matrix.compare == Compare::less ? apart < limit : apart <= limit;
      if (!is_near || apart < in_units(matrix.inner_radius)) cells[i][j] = false;
    }
  }
}

inline Cells matrix(const Trajectories& vectors, const Matrix& described) {
  Cells cells(described.shape().rows, std::vector<bool>(described.shape().columns, true));
  const auto apply = described.parameters.precision == Precision::float32 ? restrict_to<float>
                                                                          : restrict_to<double>;
  apply(cells, vectors.factors()[0], described.parameters, described.radius_of(0));
  if (vectors.pairing == Pairing::joint)
    apply(cells, vectors.factors()[1], described.parameters, described.radius_of(1));
  return cells;
}

/// The runs of a colour from (i, j) downwards, moving `slope` columns with each row. Counts them,
/// but for those at the border unless it `keeps` them.
inline std::vector<Range> count_runs(const Cells& cells, Index i, Index j, Index slope, bool colour,
                                     bool keeps, Histogram& histogram) {
  std::vector<Range> runs;
  const Index first = i;
  for (; i < std::ssize(cells) && j < std::ssize(cells[0]); ++i, j += slope) {
    if (cells[i][j] != colour) continue;
    if (runs.empty() || runs.back().end != i) runs.push_back({i, i});
    ++runs.back().end;
  }
  for (const Range run : runs) {
    if (keeps || (run.begin != first && run.end != i)) histogram.add(run.size());
  }
  return runs;
}

/// Returns the cells outside the Theiler window.
inline Cells count_points(const Cells& cells, const Parameters& parameters, Lines& lines) {
  Cells outside = cells;
  DensityImage& image = lines.image;
  for (Index i = 0; i < std::ssize(cells); ++i) {
    for (Index j = 0; j < std::ssize(cells[0]); ++j) {
      if (!cells[i][j]) continue;
      outside[i][j] = std::abs(i - j) >= parameters.theiler;
      ++lines.points;
      if (outside[i][j]) ++lines.points_outside_theiler;
      if (parameters.trend) ++lines.diagonal_points[j - i + std::ssize(cells) - 1];
      if (!image.empty()) ++image.points[i / image.cell * image.width + j / image.cell];
    }
  }
  return outside;
}

inline Lines lines(const Cells& cells, const Parameters& parameters) {
  const Shape shape{std::ssize(cells), std::ssize(cells[0])};
  Lines lines{{}, DensityImage(shape, parameters.image)};
  if (parameters.trend) lines.diagonal_points.resize(shape.rows + shape.columns - 1);
  const Cells outside = count_points(cells, parameters, lines);
  const bool keeps = parameters.border != Border::drop;
  Histograms& histograms = lines.histograms;
  for (Index i = 1; i < shape.rows; ++i)
    count_runs(outside, i, 0, 1, true, keeps, histograms.diagonal);
  for (Index j = 0; j < shape.columns; ++j) {
    count_runs(outside, 0, j, 1, true, keeps, histograms.diagonal);
    count_runs(cells, 0, j, 0, false, parameters.border == Border::keep, histograms.white);
    const std::vector<Range> runs =
        count_runs(parameters.theiler_lines == TheilerLines::both ? outside : cells, 0, j, 0, true,
                   keeps, histograms.vertical);
    for (std::size_t k = 1; k < runs.size() && parameters.recurrence_times; ++k)
      lines.times.add(runs[k].begin - runs[k - 1].end + runs[k].size() / 2 +
                      runs[k - 1].size() / 2);
  }
  return lines;
}

}  // namespace quadrat::rqa::brute_force
