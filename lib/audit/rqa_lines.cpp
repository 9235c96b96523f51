#include "audit/rqa_lines.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <span>

namespace quadrat::rqa {
namespace {

using audit::AuditedFile;
using audit::expect;

/// Each of the four samples gets this share of the budget.
constexpr double kShare = 0.2;

/// Counts the points in the open runs of one colour: 1 for recurrent, -1 for white.
Index open_points(std::span<const Ends<Index>> tracks, Index colour) {
  Index points = 0;
  for (const auto [head, tail] : tracks)
    points += std::max<Index>(colour * head, 0) + std::max<Index>(colour * tail, 0);
  return points;
}

Index recurrent_points(const PartialLines& lines) {
  return lines.closed.vertical.points() + open_points(lines.columns, 1);
}

/// Outside the Theiler window, with the mirror image.
Index points_on_diagonals(const PartialLines& lines) {
  const Index stored = lines.closed.diagonal.points() + open_points(lines.diagonals, 1);
  if (!lines.shape.is_symmetric) return stored;
  return 2 * stored - open_points(std::span(lines.diagonals).first(1), 1) +
         lines.closed_on_main.points();
}

void expect_cells(Index recurrent, Index white, Index cells) {
  expect(recurrent + white == cells,
         "its {} recurrent and {} white points do not add up to {} cells", recurrent, white, cells);
}

void expect_image_total(const DensityImage& image, Index points) {
  const Index drawn = std::reduce(image.points.begin(), image.points.end());
  expect(image.empty() || drawn == points, "its image has {} points, and its lines {}", drawn,
         points);
}

void expect_among(const Histogram& found, const Histogram& stored, std::string_view name) {
  for (const auto [length, count] : found.bins()) {
    expect(count <= stored.count(length),
           "it has {} {} lines of length {}, and a sample of the matrix alone has {}",
           stored.count(length), name, length, count);
  }
}

void expect_among(const Histograms& found, const Histograms& stored) {
  expect_among(found.diagonal, stored.diagonal, "diagonal");
  expect_among(found.vertical, stored.vertical, "vertical");
  expect_among(found.white, stored.white, "white");
}

/// The lines of a band in a few of its tracks. The others stay empty.
PartialLines walk_sample(AuditedFile& file, const Tile& region, Shape shape, Range theiler_window,
                         const PlainMatrix& matrix) {
  PartialLines lines(shape, 0);
  if (region.rows.empty()) return lines;
  const double seconds_each = matrix.seconds_per_cell * static_cast<double>(region.rows.size()) * 2;
  for (const Index j : file.sample(region.columns, seconds_each, kShare)) {
    lines.columns[j] =
        reference::walk_column(matrix.cells, region.rows, shape, j, lines.closed, lines.image);
  }
  for (const Index offset : file.sample(region.diagonals(0), seconds_each, kShare)) {
    if (theiler_window.contains(offset)) continue;
    lines.diagonal(offset) = reference::walk_diagonal(
        matrix.cells, region.rows, shape, offset,
        shape.is_symmetric && offset == 0 ? lines.closed_on_main : lines.closed.diagonal);
  }
  return lines;
}

void check_pixels(AuditedFile& file, const DensityImage& image, Range band, Shape shape,
                  const PlainMatrix& matrix) {
  if (image.empty() || band.empty()) return;
  const Range rows = pixels_of(band, image.cell);
  const double seconds_each =
      matrix.seconds_per_cell * static_cast<double>(image.cell * image.cell);
  for (const Index pixel :
       file.sample({rows.begin * image.width, rows.end * image.width}, seconds_each, kShare)) {
    const Index top = pixel / image.width * image.cell;
    const Index left = pixel % image.width * image.cell;
    Index points = 0;
    for (Index i = top; i < std::min(top + image.cell, shape.rows); ++i) {
      for (Index j = left; j < std::min(left + image.cell, shape.columns); ++j) {
        const auto [row, column] = shape.is_symmetric && j < i ? std::pair(j, i) : std::pair(i, j);
        if (band.begin <= row && row < band.end && matrix.cells(row, column)) ++points;
      }
    }
    expect(points == image.points[pixel], "its image[{},{}] is {}, where the reference gives {}",
           top / image.cell, left / image.cell, image.points[pixel], points);
  }
}

/// The points that are on no diagonal line must be just those of the Theiler window.
void check_theiler_window(const AuditedFile& file, Index surplus, Range band, Shape shape,
                          Range window, const PlainMatrix& matrix) {
  const Range offsets = overlap(window, {shape.is_symmetric ? 0 : 1 - shape.rows, shape.columns});
  const auto cells = static_cast<double>(offsets.size() * band.size());
  if (cells * matrix.seconds_per_cell > kShare * file.budget_seconds()) return;
  Index points = 0;
  for (Index offset = offsets.begin; offset < offsets.end; ++offset) {
    const Range rows = overlap(band, {-offset, shape.columns - offset});
    for (Index i = rows.begin; i < rows.end; ++i) {
      if (matrix.cells(i, i + offset)) points += shape.is_symmetric && offset > 0 ? 2 : 1;
    }
  }
  expect(surplus == points,
         "{} of its points are on no diagonal line, and its Theiler window has {}", surplus,
         points);
}

}  // namespace

void check_invariants(const PartialLines& lines, Shard shard) {
  const Tile region = region_of(shard, lines.shape);
  const Index points = recurrent_points(lines);
  const Index height = region.rows.size();
  expect_cells(points, lines.closed.white.points() + open_points(lines.columns, -1),
               region.is_symmetric ? 2 * region.cells() - height * height : region.cells());
  expect_image_total(lines.image, points);
  expect(points_on_diagonals(lines) <= points, "it has more points on diagonals than in columns");

  // Colours alternate, so the ends of a column say which has one line more between them.
  Index surplus = 0;
  for (const auto [head, tail] : lines.columns) {
    if (tail != 0 && (head > 0) == (tail > 0)) surplus += head > 0 ? -1 : 1;
  }
  expect(lines.closed.vertical.lines() - lines.closed.white.lines() == surplus,
         "its vertical and white lines cannot alternate");
}

void check_invariants(const Lines& lines, Shape shape, const Parameters& parameters) {
  const Histograms& found = lines.histograms;
  expect_image_total(lines.image, lines.points);
  expect(found.diagonal.points() <= lines.points && found.vertical.points() <= lines.points,
         "its lines have more than its {} recurrent points", lines.points);
  if (parameters.border == Border::keep)
    expect_cells(lines.points, found.white.points(), shape.rows * shape.columns);
  if (parameters.border == Border::drop || parameters.masks_columns()) return;
  expect(found.vertical.points() == lines.points, "its vertical lines have {} of its {} points",
         found.vertical.points(), lines.points);
  expect(std::abs(found.vertical.lines() - found.white.lines()) <= shape.columns,
         "its vertical and white lines cannot alternate");
}

void check_sample(AuditedFile& file, const PartialResult& part, Shard shard,
                  const PlainMatrix& matrix) {
  const PartialLines& stored = part.lines;
  const Tile region = region_of(shard, stored.shape);
  const Range window = part.matrix.parameters.theiler_window();
  const PartialLines found = walk_sample(file, region, stored.shape, window, matrix);
  for (const auto tracks : {&PartialLines::columns, &PartialLines::diagonals}) {
    for (std::size_t i = 0; i < (found.*tracks).size(); ++i) {
      const Ends<Index> ends = (found.*tracks)[i];
      expect(ends == Ends<Index>() || ends == (stored.*tracks)[i],
             "its {}_ends[{}] are not {} and {}, which the reference gives",
             tracks == &PartialLines::columns ? "column" : "diagonal", i, ends.head, ends.tail);
    }
  }
  expect_among(found.closed, stored.closed);
  check_pixels(file, stored.image, region.rows, stored.shape, matrix);
  check_theiler_window(file, recurrent_points(stored) - points_on_diagonals(stored), region.rows,
                       stored.shape, window, matrix);
}

void check_sample(AuditedFile& file, const Lines& lines, Shape shape, const Parameters& parameters,
                  const PlainMatrix& matrix) {
  const Tile whole = region_of({}, shape);
  expect_among(walk_sample(file, whole, shape, parameters.theiler_window(), matrix)
                   .close(parameters)
                   .histograms,
               lines.histograms);
  check_pixels(file, lines.image, whole.rows, shape, matrix);
  if (parameters.border == Border::drop) return;
  check_theiler_window(file, lines.points - lines.histograms.diagonal.points(), whole.rows, shape,
                       parameters.theiler_window(), matrix);
}

}  // namespace quadrat::rqa
