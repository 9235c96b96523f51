#include "core/rqa/reference.hpp"

#include <algorithm>
#include <cmath>

#include "core/device/context.hpp"

namespace quadrat::rqa::reference {
namespace {

/// Walks a track through the given rows, counts its inner runs and returns the outer two.
template <class CellInRow>
Ends<Index> walk(Range rows, const CellInRow& cell, Histogram& recurrent, Histogram& white) {
  std::vector<Index> runs;
  for (Index row = rows.begin; row < rows.end; ++row) {
    const Index step = cell(row) ? 1 : -1;
    if (runs.empty() || runs.back() * step < 0) runs.push_back(0);
    runs.back() += step;
  }
  for (std::size_t i = 1; i + 1 < runs.size(); ++i)
    (runs[i] > 0 ? recurrent : white).add(std::abs(runs[i]));
  return {runs.empty() ? 0 : runs.front(), runs.size() < 2 ? 0 : runs.back()};
}

}  // namespace

Cells cells_of(const Criteria& criteria) {
  return [&criteria](Index row, Index column) {
    return std::ranges::all_of(criteria, [&](const Criterion& criterion) {
      const bool passes = std::visit([&](const auto& typed) { return typed.passes(row, column); },
                                     criterion.comparison);
      return passes == (criterion.effect != Effect::must_fail);
    });
  };
}

Cells cells_of(const BitMatrix& submatrix) {
  return [&submatrix](Index row, Index column) {
    return submatrix.get(row - submatrix.tile().rows.begin,
                         column - submatrix.tile().columns.begin);
  };
}

BitMatrix build_submatrix(const Cells& cells, const Tile& region) {
  BitMatrix submatrix(region);
  for (Index i = 0; i < submatrix.rows(); ++i) {
    for (Index j = 0; j < submatrix.columns(); ++j)
      submatrix.set(i, j, cells(region.rows.begin + i, region.columns.begin + j));
  }
  return submatrix;
}

Ends<Index> walk_diagonal(const Cells& cells, Range band, Shape shape, Index offset,
                          Histogram& lines) {
  Histogram unused;
  return walk(
      overlap(band, {-offset, shape.columns - offset}),
      [&](Index i) { return cells(i, i + offset); }, lines, unused);
}

Ends<Index> walk_column(const Cells& cells, Range band, Shape shape, Index column,
                        Histograms& lines, DensityImage& image) {
  // The band's mirror image holds the rest of the columns that begin in it.
  const Range rows{band.begin, shape.is_symmetric && column < band.end ? shape.rows : band.end};
  const auto in_column = [&, j = column](Index i) {
    const bool recurrent = shape.is_symmetric && j < i ? cells(j, i) : cells(i, j);
    if (recurrent && !image.empty()) ++image.points[i / image.cell * image.width + j / image.cell];
    return recurrent;
  };
  return walk(rows, in_column, lines.vertical, lines.white);
}

PartialLines detect_lines(const Cells& cells, Range band, Shape shape, const Parameters& parameters,
                          const Context& context) {
  PartialLines lines(shape, parameters.image);
  const Index first_column = shape.is_symmetric ? band.begin : 0;
  const Index first_diagonal = shape.is_symmetric ? 0 : 1 - shape.rows;
  Progress progress(context, 2 * shape.columns - first_column - first_diagonal);
  for (Index j = first_column; j < shape.columns; ++j, progress.advance(1))
    lines.columns[j] = walk_column(cells, band, shape, j, lines.closed, lines.image);
  for (Index offset = first_diagonal; offset < shape.columns; ++offset, progress.advance(1)) {
    if (parameters.theiler_window().contains(offset)) continue;
    Histogram& closed =
        shape.is_symmetric && offset == 0 ? lines.closed_on_main : lines.closed.diagonal;
    lines.diagonal(offset) = walk_diagonal(cells, band, shape, offset, closed);
  }
  return lines;
}

ColumnScan scan_columns(const Cells& cells, Range columns, Shape shape,
                        const Parameters& parameters) {
  ColumnScanner scanner(shape, parameters);
  for (Index j = columns.begin; j < columns.end; ++j) {
    check_cancellation();
    std::vector<Range> runs;
    for (Index i = 0; i < shape.rows; ++i) {
      if (!cells(i, j)) continue;
      scanner.add_to_diagonals({i, i + 1}, j);
      if (parameters.masks_columns() && std::abs(i - j) < parameters.theiler) continue;
      if (runs.empty() || runs.back().end != i) runs.push_back({i, i});
      ++runs.back().end;
    }
    for (std::size_t k = 0; k < runs.size(); ++k)
      scanner.add_line(runs[k], k == 0 ? Range() : runs[k - 1]);
  }
  return scanner.finish();
}

}  // namespace quadrat::rqa::reference
