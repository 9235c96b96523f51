#include "core/mp/analysis.hpp"

#include <algorithm>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/mp/designs/kernels.hpp"
#include "core/mp/passes.hpp"
#include "core/mp/recurrence.hpp"
#include "core/mp/reference.hpp"

namespace quadrat::mp {
namespace {

/// Some windows of a series, of which the first is window `first` of the whole.
struct Stretch {
  Index first;
  Windows windows;
  std::vector<Increment> steps;
};

Stretch load(const Series& series, Range range, int threads, Phases& phases) {
  phases.enter("read");
  std::vector<double> samples = series.samples_of(range);
  phases.enter("compute");
  return with_error_context(series.name, [&] {
    std::vector<Windows::Kind> kinds = series.kinds_of(range, samples);
    Stretch stretch{range.begin, Windows(std::move(samples), std::move(kinds), threads), {}};
    stretch.steps = steps_of(stretch.windows, threads);
    return stretch;
  });
}

Range shifted(Range range, Index by) {
  return {range.begin + by, range.end + by};
}

/// Distances to and from flat windows are fixed, so of all the windows that `other` offers only
/// two matter: the flat one and the ordinary one that are furthest out of the exclusion zone.
template <class Allowed>
void match_flat_windows(Side& own, Range range, const Windows& other, Range offered,
                        bool furthest_is_last, const Allowed& allowed) {
  using enum Windows::Kind;
  if (std::ranges::count(own.windows.kinds, flat) + std::ranges::count(other.kinds, flat) == 0)
    return;
  for (const Windows::Kind kind : {flat, ordinary}) {
    std::optional<Index> furthest;
    for (Index j = offered.begin; j < offered.end; ++j) {
      if (other.kinds[j] == kind && (furthest_is_last || !furthest)) furthest = j;
    }
    if (!furthest) continue;
    for (Index i = range.begin; i < range.end; ++i) {
      const bool is_flat_pair =
          own.windows.kinds[i] == flat || (kind == flat && own.windows.kinds[i] == ordinary);
      if (is_flat_pair && allowed(i, *furthest))
        own.collector.offer(i, make_key(distance(own.windows, i, other, *furthest), *furthest));
    }
  }
}

/// The keys name the neighbours; their distances come from the samples.
Neighbours measure_neighbours(const Stretch& own, const std::vector<Key>& keys,
                              const Stretch& other, int threads) {
  Neighbours neighbours({own.first, own.first + std::ssize(keys)}, threads);
  for_each_range(std::ssize(keys), threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      if (keys[i] == kNoNeighbour) continue;
      const Index j = index_of(keys[i]);
      neighbours.offer(own.first + i, distance(own.windows, i, other.windows, j), other.first + j);
    }
  });
  return neighbours;
}

PartialProfile join(const Problem& problem, const Region& region, const Stretch& row_stretch,
                    const Stretch& column_stretch, Context& context) {
  const Index skew = row_stretch.first - column_stretch.first;
  Region local{shifted(region.rows, -row_stretch.first),
               shifted(region.columns, -column_stretch.first), region.diagonals};
  for (Range& diagonals : local.diagonals) diagonals = shifted(diagonals, skew);

  const int threads = context.device.threads;
  NearestCollector of_rows(row_stretch.windows.size(), threads);
  NearestCollector of_columns(problem.is_self_join ? column_stretch.windows.size() : 0, threads);
  Side rows{row_stretch.windows, row_stretch.steps, of_rows};
  Side columns{column_stretch.windows, column_stretch.steps, of_columns};

  const auto allowed = [&](Index i, Index j) {
    return !problem.is_self_join || j - i - skew > problem.exclusion;
  };
  match_flat_windows(rows, local.rows, columns.windows, local.columns, true, allowed);
  if (problem.is_self_join) {
    match_flat_windows(columns, local.columns, rows.windows, local.rows, false,
                       [&](Index j, Index i) { return allowed(i, j); });
  }

  if (problem.parameters.design == Design::tuned) {
    context.count_cells(join_tuned(rows, columns, local, problem.parameters, context),
                        local.cells());
  } else {
    designs::join(problem.parameters.design, problem.parameters.block_length, rows, columns, local,
                  context);
  }

  PartialProfile profile{.cells = region.cells()};
  profile.of_rows = measure_neighbours(row_stretch, of_rows.keys_to_beat, column_stretch, threads);
  profile.of_columns =
      measure_neighbours(column_stretch, of_columns.keys_to_beat, row_stretch, threads);
  return profile;
}

}  // namespace

PartialProfile compute_region(const Problem& problem, const Region& region, Context& context) {
  if (problem.parameters.design != Design::tuned && context.device.kind != Device::Kind::cpu) {
    throw InputError("--design {} runs on the CPU alone; give --device cpu",
                     name_of(kDesigns, problem.parameters.design));
  }
  context.phases.enter("compute");
  if (region.rows.empty()) return {};
  if (context.device.kind == Device::Kind::reference)
    return reference::compute(problem, region, context);

  const auto stretch_of = [&](const Series& series, Range range) {
    return load(series, range, context.device.threads, context.phases);
  };
  if (problem.is_self_join && !overlap(region.rows, region.columns).empty()) {
    const Stretch both = stretch_of(problem.rows, {region.rows.begin, region.columns.end});
    return join(problem, region, both, both, context);
  }
  return join(problem, region, stretch_of(problem.rows, region.rows),
              stretch_of(problem.columns, region.columns), context);
}

Result analyse(const Data& data, const Parameters& parameters, Context& context) {
  const CancellationScope scope(&context.stop);
  return finish(compute(Problem(data, parameters, context), {}, context), parameters, context);
}

PartialResult compute(const Problem& problem, Shard shard, Context& context) {
  // The kernels of the thesis run on the CPU alone.
  const double seconds = problem.parameters.design == Design::tuned ? estimate(problem).seconds : 0;
  return context.on_device(seconds / static_cast<double>(shard.count), [&] {
    context.phases.enter("compute");
    PartialResult part{problem.describe()};
    for (const Grid::Piece& piece : Grid(problem, shard.count).pieces_of(shard.index))
      part.pieces.push_back(compute_region(problem, piece.region, context));
    if (shard.index == 0) part.flat = problem.rows.flat_windows();
    return part;
  });
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const auto rows = static_cast<double>(size.rows - parameters.window + 1);
  const auto columns = static_cast<double>(size.second_rows - parameters.window + 1);
  const double cells = parameters.fraction * rows * (size.second_rows > 0 ? columns : rows / 2);
  return {cells * (parameters.design == Design::tuned ? 2.5e-10 : 2e-9),
          cells * 1e-9 * static_cast<double>(parameters.window),
          160 * static_cast<double>(size.rows + std::max(size.rows, size.second_rows))};
}

Cost estimate(const Problem& problem) {
  return estimate(
      {.rows = problem.rows.rows, .second_rows = problem.is_self_join ? 0 : problem.columns.rows},
      problem.parameters);
}

}  // namespace quadrat::mp
