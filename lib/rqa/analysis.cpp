#include "rqa/analysis.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "base/threads.hpp"
#include "rqa/cpu/column_scan.hpp"
#include "rqa/cpu/engine.hpp"
#include "rqa/opencl/engine.hpp"
#include "rqa/reference.hpp"

namespace quadrat::rqa {
namespace {

bool is_reference(const Execution& execution) {
  return execution.device.kind == Device::Kind::reference;
}

Engines make_engines(const EngineNeeds& needs, const Execution& execution, Phases& phases) {
  if (execution.device.kind == Device::Kind::opencl)
    return opencl::make_engines(needs, execution, phases);
  if (execution.devices)
    throw InputError("--devices counts OpenCL devices; give --device gpu, or leave it out");
  phases.enter("compute");
  return cpu::make_engines(needs, execution);
}

/// Tiles scan their diagonals from some offset on. That would count the main one of a symmetric
/// matrix twice, and cannot leave out a Theiler window in the middle. So those few are walked.
void settle_middle_diagonals(const reference::Cells& cells, Range band, Range theiler_window,
                             PartialLines& lines) {
  const Shape shape = lines.shape;
  if (shape.is_symmetric) {
    if (theiler_window.empty())
      lines.diagonal(0) = reference::walk_diagonal(cells, band, shape, 0, lines.closed_on_main);
    return;
  }
  Histogram surplus;
  const Range offsets = overlap(theiler_window, {1 - shape.rows, shape.columns});
  for (Index offset = offsets.begin; offset < offsets.end; ++offset) {
    reference::walk_diagonal(cells, band, shape, offset, surplus);
    lines.diagonal(offset) = {};
  }
  for (const auto [length, count] : surplus.bins()) lines.closed.diagonal.add(length, -count);
}

/// `cells` has each layer, for the few diagonals that are walked.
template <class Fill>
std::vector<PartialLines> detect_in_tiles(const Engines& engines, const Tile& region, Shape shape,
                                          std::span<const reference::Cells> cells,
                                          const LineParameters& parameters, const Fill& fill) {
  const Tiling tiles(region, engines.edge, true);
  const Index layers = std::ssize(cells);
  std::vector<PartialLines> lines;
  while (std::ssize(lines) < layers) lines.emplace_back(shape, parameters.image);
  const DensityImage& image = lines[0].image;
  Progress progress(tiles.cells());

  struct Pending {
    TileBorder border;
    std::vector<Index> points;
  };
  std::vector pending(engines.workers.size(), std::vector<Pending>(layers));
  const auto work = [&](int worker, Index number) {
    TileEngine& engine = *engines.workers[worker];
    fill(engine, tiles[number]);
    for (Index layer = 0; layer < layers; ++layer) {
      Pending& found = pending[worker][layer];
      engine.find_runs(layer, std::max<Index>(parameters.theiler, 1), found.border);
      if (!image.empty()) engine.count_points(layer, image.cell, found.points);
    }
  };
  const auto join = [&](int worker, Index number) {
    const Tile tile = tiles[number];
    for (Index layer = 0; layer < layers; ++layer) {
      lines[layer].join(tile, pending[worker][layer].border);
      if (!image.empty()) lines[layer].image.add(tile, pending[worker][layer].points);
    }
    progress.advance(tile.cells());
  };
  work_and_join_in_order(tiles.size(), static_cast<int>(engines.workers.size()), work, join);

  for (Index layer = 0; layer < layers; ++layer) {
    for (const auto& engine : engines.workers) lines[layer].closed.add(engine->inner_runs(layer));
    settle_middle_diagonals(cells[layer], region.rows, parameters.theiler_window(), lines[layer]);
  }
  return lines;
}

}  // namespace

double one_core_seconds(const MatrixParameters& matrix, Shard shard) {
  constexpr double kSecondsPerCell = 3.3e-10;
  constexpr double kSecondsPerTerm = 1e-11;
  const Shape shape = matrix.shape();
  const auto cells = static_cast<double>(shape.rows * shape.columns) *
                     (shape.is_symmetric ? 1 : 2) / static_cast<double>(shard.count);
  const auto terms = static_cast<double>(matrix.columns * matrix.delays.dimension);
  return cells * (kSecondsPerCell + kSecondsPerTerm * terms);
}

BitMatrix build_submatrix(const Trajectories& vectors, const MatrixParameters& matrix, Shard shard,
                          const Execution& execution, Phases& phases) {
  const Tile region = region_of(shard, matrix.shape());
  if (region.cells() > kMostStoredCells) {
    throw InputError(
        "shard {}/{} has {} cells, and at most {} can be stored; use {} shards or more, or give "
        "the embedding to detect-lines",
        shard.index, shard.count, region.cells(), kMostStoredCells,
        1 + ceil_div(matrix.vectors * matrix.shape().columns, kMostStoredCells));
  }
  const Criteria criteria = make_criteria(vectors, matrix);
  if (is_reference(execution)) {
    phases.enter("compute");
    return reference::build_submatrix(reference::cells_of(criteria), region);
  }

  const Engines engines = make_engines({&criteria, region}, execution, phases);
  const Tiling tiles(region, engines.edge, false);
  BitMatrix submatrix(region);
  Progress progress(tiles.cells());
  work_and_join_in_order(
      tiles.size(), static_cast<int>(engines.workers.size()),
      [&](int worker, Index number) { engines.workers[worker]->compare(tiles[number]); },
      [&](int worker, Index number) {
        submatrix.copy_overlap(engines.workers[worker]->bits());
        progress.advance(tiles[number].cells());
      });
  return submatrix;
}

PartialLines detect_lines(const Trajectories& vectors, const MatrixParameters& matrix, Shard shard,
                          const LineParameters& parameters, const Execution& execution,
                          Phases& phases) {
  return std::move(detect_lines(vectors, {&matrix, 1}, shard, parameters, execution, phases)[0]);
}

std::vector<PartialLines> detect_lines(const Trajectories& vectors,
                                       std::span<const MatrixParameters> matrices, Shard shard,
                                       const LineParameters& parameters, const Execution& execution,
                                       Phases& phases) {
  const Shape shape = matrices[0].shape();
  const Tile region = region_of(shard, shape);
  std::vector<Criteria> criteria;
  for (const MatrixParameters& matrix : matrices)
    criteria.push_back(make_criteria(vectors, matrix));
  std::vector<reference::Cells> cells;
  cells.reserve(criteria.size());
  for (const Criteria& own : criteria) cells.push_back(reference::cells_of(own));

  phases.enter(is_reference(execution) ? "compute" : "setup");
  std::vector<PartialLines> lines;
  if (is_reference(execution)) {
    for (const reference::Cells& own : cells)
      lines.push_back(reference::detect_lines(own, region.rows, shape, parameters));
  } else {
    const Criteria layered = as_layers(criteria);
    lines = detect_in_tiles(
        make_engines({&layered, region, parameters.image > 0}, execution, phases), region, shape,
        cells, parameters, [](TileEngine& engine, const Tile& tile) { engine.compare(tile); });
  }
  const Range columns = part_of({0, shape.columns}, shard.index, shard.count);
  for (std::size_t i = 0; i < lines.size() && parameters.needs_column_scan(); ++i) {
    lines[i].scan =
        is_reference(execution)
            ? reference::scan_columns(cells[i], columns, shape, parameters)
            : cpu::scan_columns(criteria[i], columns, shape, parameters, execution.device.threads);
  }
  return lines;
}

Index most_layers(Shape shape) {
  constexpr Index kTracksOfAllLayers = Index{1} << 24;
  return std::clamp<Index>(kTracksOfAllLayers / (shape.rows + shape.columns), 1, 16);
}

PartialLines detect_lines(const BitMatrix& submatrix, Shape shape, const LineParameters& parameters,
                          const Execution& execution, Phases& phases) {
  if (parameters.needs_column_scan()) {
    throw InputError(
        "a stored shard has no whole columns, which --trend, --recurrence-times and a Theiler "
        "window on vertical "
        "lines need; give the file from embed");
  }
  const reference::Cells cells = reference::cells_of(submatrix);
  if (is_reference(execution)) {
    phases.enter("compute");
    return reference::detect_lines(cells, submatrix.tile().rows, shape, parameters);
  }
  return std::move(detect_in_tiles(
      make_engines({nullptr, submatrix.tile(), parameters.image > 0}, execution, phases),
      submatrix.tile(), shape, {&cells, 1}, parameters,
      [&](TileEngine& engine, const Tile& tile) { engine.load(tile, submatrix); })[0]);
}

}  // namespace quadrat::rqa
