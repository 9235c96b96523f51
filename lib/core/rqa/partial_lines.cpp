#include "core/rqa/partial_lines.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "core/base/memory.hpp"

namespace quadrat::rqa {
namespace {

/// Counts signed runs, but for a colour that has no histogram.
struct Counter {
  void operator()(Index run) const {
    if (Histogram* histogram = run > 0 ? recurrent : white; run != 0 && histogram != nullptr)
      histogram->add(std::abs(run));
  }

  Histogram* recurrent = nullptr;
  Histogram* white = nullptr;
};

/// Continues a track by one run, which may close the run before it.
void append(Ends<Index>& track, Index run, Counter count) {
  if (run == 0) return;
  Index& last = track.tail != 0 ? track.tail : track.head;
  if (last == 0 || (last > 0) == (run > 0)) {
    last += run;
  } else {
    count(std::exchange(track.tail, run));
  }
}

template <class Pieces>
void join_tracks(Ends<Index>* track, const Pieces& pieces, Counter count) {
  for (const auto& next : pieces) {
    append(*track, next.head, count);
    // Other runs may lie between the head and the tail, so the two never merge.
    if (next.tail != 0) count(std::exchange(track->tail, next.tail));
    ++track;
  }
}

/// Returns their recurrent points.
Index close_tracks(std::span<const Ends<Index>> tracks, Counter count) {
  Index points = 0;
  for (const Ends<Index>& track : tracks) {
    for (const Index run : {track.head, track.tail}) {
      count(run);
      points += std::max<Index>(run, 0);
    }
  }
  return points;
}

}  // namespace

void TileBorder::reshape(const Tile& tile, Index theiler) {
  columns.resize(tile.columns.size());
  rows.resize(tile.has_mirror() ? tile.rows.size() : 0);
  diagonals.resize(tile.diagonals(theiler).size());
}

void ColumnScan::add(const ColumnScan& other) {
  vertical.add(other.vertical);
  times.add(other.times);
  diagonal_points.resize(std::max(diagonal_points.size(), other.diagonal_points.size()));
  for (std::size_t i = 0; i < other.diagonal_points.size(); ++i)
    diagonal_points[i] += other.diagonal_points[i];
}

ColumnScanner::ColumnScanner(Shape shape, const Parameters& parameters)
    : rows_(shape.rows),
      counts_lines_(parameters.masks_columns()),
      drops_border_(parameters.border == Border::drop),
      counts_times_(parameters.recurrence_times) {
  if (parameters.trend) scan_.diagonal_points.resize(shape.rows + shape.columns);
}

ColumnScan ColumnScanner::finish() {
  std::vector<Index>& steps = scan_.diagonal_points;
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  if (!steps.empty()) steps.pop_back();
  return std::move(scan_);
}

PartialLines::PartialLines(Shape of_matrix, Index image_pixels)
    : shape(of_matrix),
      columns(large_vector<Ends<Index>>(shape.columns)),
      diagonals(large_vector<Ends<Index>>(shape.is_symmetric ? shape.rows
                                                             : shape.rows + shape.columns - 1)),
      image(shape, image_pixels) {}

void PartialLines::join(const Tile& tile, const TileBorder& border) {
  const Counter in_columns{&closed.vertical, &closed.white};
  join_tracks(&columns[tile.columns.begin], border.columns, in_columns);
  if (tile.has_mirror()) join_tracks(&columns[tile.rows.begin], border.rows, in_columns);
  if (border.diagonals.empty()) return;
  join_tracks(&diagonal(tile.diagonals(0).end - std::ssize(border.diagonals)), border.diagonals,
              {&closed.diagonal});
}

void PartialLines::join(const PartialLines& next) {
  closed.add(next.closed);
  closed_on_main.add(next.closed_on_main);
  join_tracks(columns.data(), next.columns, {&closed.vertical, &closed.white});
  const Index mains = shape.is_symmetric ? 1 : 0;
  join_tracks(diagonals.data(), std::span(next.diagonals).first(mains), {&closed_on_main});
  join_tracks(diagonals.data() + mains, std::span(next.diagonals).subspan(mains),
              {&closed.diagonal});
  image.add(next.image);
  scan.add(next.scan);
}

Lines PartialLines::close(const Parameters& parameters) && {
  // The open runs are just those that touch the border.
  const auto kept = [&](Histogram& histogram) {
    return parameters.border == Border::drop ? nullptr : &histogram;
  };
  Lines lines{.image = std::move(image),
              .points = closed.vertical.points(),
              .points_outside_theiler = closed.diagonal.points(),
              .times = std::move(scan.times),
              .diagonal_points = std::move(scan.diagonal_points)};
  lines.points += close_tracks(
      columns,
      {kept(closed.vertical), parameters.border == Border::keep ? &closed.white : nullptr});
  lines.points_outside_theiler += close_tracks(
      std::span(diagonals).subspan(shape.is_symmetric ? 1 : 0), {kept(closed.diagonal)});
  if (shape.is_symmetric) {
    for (const auto [length, count] : closed.diagonal.bins()) closed.diagonal.add(length, count);
    closed.diagonal.add(closed_on_main);
    lines.points_outside_theiler =
        2 * lines.points_outside_theiler + closed_on_main.points() +
        close_tracks(std::span(diagonals).first(1), {kept(closed.diagonal)});
  }
  if (parameters.masks_columns()) closed.vertical = std::move(scan.vertical);
  lines.histograms = std::move(closed);
  return lines;
}

}  // namespace quadrat::rqa
