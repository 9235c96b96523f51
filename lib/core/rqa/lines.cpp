#include "core/rqa/lines.hpp"

#include <algorithm>

#include "core/rqa/collector.hpp"
#include "core/rqa/cpu/kernels.hpp"
#include "core/rqa/engine.hpp"
#include "core/rqa/pruning.hpp"
#include "core/rqa/reference.hpp"

namespace quadrat::rqa {
namespace {

bool is_reference(const Context& context) {
  return context.device.kind == Device::Kind::reference;
}

void check_devices(const Parameters& parameters, const Context& context) {
  if (parameters.devices && context.device.kind == Device::Kind::cpu)
    throw InputError("--devices counts OpenCL devices; give --device gpu, or leave it out");
}

Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, Context& context) {
  if (context.device.kind == Device::Kind::opencl)
    return opencl::make_engines(needs, parameters, context);
  check_devices(parameters, context);
  context.phases.enter("compute");
  return cpu::make_engines(needs, parameters, context.device);
}

/// Fills each tile, from the vectors or else from a stored matrix, and hands it to the collectors.
void visit_tiles(const Engines& engines, const Tiling& tiles, const BitMatrix* stored,
                 const std::vector<Collector*>& collectors, const Context& context) {
  Progress progress(context, tiles.cells());
  const auto work = [&](int worker, Index number) {
    TileEngine& engine = *engines.workers[worker];
    stored != nullptr ? engine.load(tiles[number], *stored) : engine.compare(tiles[number]);
    for (Collector* collector : collectors) collector->collect(worker, engine);
  };
  const auto join = [&](int worker, Index number) {
    const Tile tile = tiles[number];
    for (Collector* collector : collectors) collector->join(worker, *engines.workers[worker], tile);
    progress.advance(tile.cells());
  };
  work_and_join_in_order(tiles.size(), static_cast<int>(engines.workers.size()), work, join);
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
    check_cancellation();
    reference::walk_diagonal(cells, band, shape, offset, surplus);
    lines.diagonal(offset) = {};
  }
  for (const auto [length, count] : surplus.bins()) lines.closed.diagonal.add(length, -count);
}

/// The cells come from the criteria, or else from a stored matrix.
PartialLines detect_in_tiles(const Criteria* criteria, const BitMatrix* stored, const Tile& region,
                             const Matrix& matrix, Context& context) {
  const Parameters& parameters = matrix.parameters;
  const reference::Cells cells =
      stored != nullptr ? reference::cells_of(*stored) : reference::cells_of(*criteria);
  if (is_reference(context)) {
    context.phases.enter("compute");
    return reference::detect_lines(cells, region.rows, matrix.shape(), parameters, context);
  }
  const Engines engines =
      make_engines({criteria, region, parameters.image > 0}, parameters, context);
  PartialLines lines(matrix.shape(), parameters.image);
  LineCollector runs(lines, std::max<Index>(parameters.theiler, 1), std::ssize(engines.workers));
  ImageCollector image(lines.image, std::ssize(engines.workers));
  std::vector<Collector*> collectors{&runs};
  if (!lines.image.empty()) collectors.push_back(&image);
  visit_tiles(engines, Tiling(region, engines.edge, true), stored, collectors, context);
  for (const auto& engine : engines.workers) lines.closed.add(engine->inner_runs());
  settle_middle_diagonals(cells, region.rows, parameters.theiler_window(), lines);
  return lines;
}

/// Returns the rectangles of a band's columns: in a symmetric matrix, those that begin in the band
/// go on through its mirror image.
std::vector<Tile> areas_of(Range band, Shape shape) {
  if (!shape.is_symmetric) return {{band, {0, shape.columns}}};
  return {{{band.begin, shape.rows}, band}, {band, {band.end, shape.columns}}};
}

Index cells_of(Range band, Shape shape) {
  Index cells = 0;
  for (const Tile& area : areas_of(band, shape)) cells += area.cells();
  return cells;
}

PartialLines detect_by_sweep(Sweeper& sweeper, Range band, Context& context) {
  const Parameters& parameters = sweeper.parameters();
  const Shape shape = sweeper.shape();
  PartialLines lines(shape, parameters.image);
  DiagonalLines diagonals(band, shape, parameters.theiler, context.threads());
  Progress progress(context, cells_of(band, shape));
  for (const Tile& area : areas_of(band, shape)) {
    if (area.cells() > 0)
      context.count_cells(sweeper.find_lines(area, diagonals, lines, progress), area.cells());
  }
  diagonals.store_ends(lines);
  settle_middle_diagonals(reference::cells_of(sweeper.criteria()), band,
                          parameters.theiler_window(), lines);
  return lines;
}

}  // namespace

BitMatrix build_submatrix(const Problem& problem, Shard shard, Context& context) {
  const Shape shape = problem.matrix.shape();
  const Tile region = region_of(shard, shape);
  if (region.cells() > kMaxStoredCells) {
    throw InputError(
        "shard {}/{} has {} cells, and at most {} can be stored; use {} shards or more, or give "
        "the embedding to detect-lines",
        shard.index, shard.count, region.cells(), kMaxStoredCells,
        1 + ceil_div(shape.rows * shape.columns, kMaxStoredCells));
  }
  const Criteria criteria = make_criteria(problem.vectors, problem.matrix);
  if (is_reference(context)) {
    context.phases.enter("compute");
    return reference::build_submatrix(reference::cells_of(criteria), region);
  }
  const Engines engines = make_engines({&criteria, region}, problem.matrix.parameters, context);
  BitMatrix submatrix(region);
  CellCollector cells(submatrix);
  visit_tiles(engines, Tiling(region, engines.edge, false), nullptr, {&cells}, context);
  return submatrix;
}

PartialLines detect_lines(const Trajectories& vectors, const Matrix& matrix, Shard shard,
                          Context& context) {
  const Shape shape = matrix.shape();
  const Parameters& parameters = matrix.parameters;
  check_devices(parameters, context);
  context.phases.enter("compute");
  const Criteria criteria = make_criteria(vectors, matrix);
  const std::unique_ptr<Sweeper> sweeper = make_sweeper(criteria, shape, parameters, context);
  const bool is_on_device = opencl::sweeps(criteria, shape, parameters, context.device);
  const Range rows = region_of(shard, shape).rows;
  const auto detect = [&](const Band& band) {
    if (band.is_swept) return detect_by_sweep(*sweeper, band.rows, context);
    context.count_cells(cells_of(band.rows, shape), cells_of(band.rows, shape));
    const Range columns{shape.is_symmetric ? band.rows.begin : 0, shape.columns};
    return detect_in_tiles(&criteria, nullptr, {band.rows, columns, shape.is_symmetric}, matrix,
                           context);
  };
  const bool can_sweep =
      !rows.empty() && (is_on_device || context.device.kind == Device::Kind::cpu);
  const std::vector<Band> bands =
      can_sweep ? choose_bands(*sweeper, rows) : std::vector<Band>{{rows, false}};
  PartialLines lines = detect(bands[0]);
  for (const Band& band : std::span(bands).subspan(1)) lines.join(detect(band));

  if (!parameters.needs_column_scan()) return lines;
  const Range columns = part_of({0, shape.columns}, shard.index, shard.count);
  if (is_reference(context)) {
    lines.scan = reference::scan_columns(reference::cells_of(criteria), columns, shape, parameters);
  } else if (is_on_device || repays_sweep(*sweeper, columns, 2)) {
    lines.scan = sweeper->scan_columns(columns);
  } else {
    lines.scan = cpu::scan_columns(criteria, columns, shape, parameters, context);
  }
  return lines;
}

PartialLines detect_lines(const BitMatrix& submatrix, const Matrix& matrix, Context& context) {
  if (matrix.parameters.needs_column_scan()) {
    throw InputError(
        "a stored shard has no whole columns, which --trend, --recurrence-times and a Theiler "
        "window on vertical lines need; give the file from embed");
  }
  return detect_in_tiles(nullptr, &submatrix, submatrix.tile(), matrix, context);
}

}  // namespace quadrat::rqa
