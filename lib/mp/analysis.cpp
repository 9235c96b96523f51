#include "mp/analysis.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "base/threads.hpp"
#include "mp/cpu/strip.hpp"
#include "mp/designs/kernels.hpp"
#include "mp/opencl/join.hpp"
#include "mp/recurrence.hpp"
#include "mp/reference.hpp"

namespace quadrat::mp {
namespace {

/// Errors grow along a diagonal, so longer segments are seldom allowed anyway.
constexpr Index kDefaultTile = Index{1} << 18;

/// Some windows of a series, of which the first is window `first` of the whole.
struct Stretch {
  Index first;
  Windows windows;
  std::vector<Step> steps;
};

Stretch load(const Series& series, Range range, int threads, Phases& phases) {
  phases.enter("read");
  std::vector<double> samples = series.samples_of(range);
  phases.enter("compute");
  return blaming(series.name, [&] {
    std::vector<Windows::Kind> kinds = series.kinds_of(range, samples);
    Stretch stretch{range.begin, Windows(std::move(samples), std::move(kinds), threads), {}};
    stretch.steps = steps_of(stretch.windows);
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
        offer(own.keys[i], make_key(distance(own.windows, i, other, *furthest), *furthest));
    }
  }
}

void run_tuned(Side& rows, Side& columns, const Region& region, const Execution& execution,
               Phases& phases) {
  const Index longest = execution.tile.value_or(kDefaultTile);
  if (execution.device.kind == Device::Kind::opencl) {
    opencl::join(execution.device, rows, columns, region, longest, phases);
    return;
  }
  Progress progress(region.cells());
  std::vector<cpu::StripWorkspace> workspaces(execution.device.threads);
  for_each_batch(
      rows, columns, region, longest, cpu::kStripWidth, [&](const std::vector<Strip>& strips) {
        for_each_item(std::ssize(strips), execution.device.threads, [&](int worker, Index number) {
          cpu::join(rows, columns, strips[number], workspaces[worker]);
          progress.advance(strips[number].cells());
        });
      });
}

/// The keys name the neighbours; their distances come from the samples.
Neighbours measure_neighbours(const Stretch& own, const std::vector<Key>& keys,
                              const Stretch& other, int threads) {
  Neighbours neighbours({own.first, own.first + std::ssize(keys)});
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
                    const Stretch& column_stretch, const Execution& execution, Phases& phases) {
  const Index skew = row_stretch.first - column_stretch.first;
  Region local{shifted(region.rows, -row_stretch.first),
               shifted(region.columns, -column_stretch.first), region.diagonals};
  for (Range& diagonals : local.diagonals) diagonals = shifted(diagonals, skew);

  const auto side = [](const Stretch& stretch, bool wants_neighbours) {
    return Side{stretch.windows, stretch.steps,
                std::vector(wants_neighbours ? stretch.windows.size() : 0, kNoNeighbour)};
  };
  Side rows = side(row_stretch, true);
  Side columns = side(column_stretch, problem.is_self_join);
  const auto allowed = [&](Index i, Index j) {
    return !problem.is_self_join || j - i - skew > problem.exclusion;
  };
  match_flat_windows(rows, local.rows, columns.windows, local.columns, true, allowed);
  if (problem.is_self_join) {
    match_flat_windows(columns, local.columns, rows.windows, local.rows, false,
                       [&](Index j, Index i) { return allowed(i, j); });
  }

  if (problem.parameters.design == Design::tuned) {
    run_tuned(rows, columns, local, execution, phases);
  } else {
    designs::join(problem.parameters.design, execution.block_length, rows, columns, local);
  }

  const int threads = execution.device.threads;
  PartialProfile profile{.cells = region.cells()};
  profile.of_rows = measure_neighbours(row_stretch, rows.keys, column_stretch, threads);
  profile.of_columns = measure_neighbours(column_stretch, columns.keys, row_stretch, threads);
  return profile;
}

}  // namespace

double one_core_seconds(const Problem& problem, Index shards) {
  constexpr double kSecondsPerCell = 2.5e-10;
  if (problem.parameters.design != Design::tuned) return 0;  // they run on the CPU only
  return kSecondsPerCell * static_cast<double>(whole_region(problem).cells()) /
         static_cast<double>(shards);
}

PartialProfile compute(const Problem& problem, const Region& region, const Execution& execution,
                       Phases& phases) {
  if (problem.parameters.design != Design::tuned && execution.device.kind != Device::Kind::cpu) {
    throw InputError("--design {} runs on the CPU alone; give --device cpu",
                     name_of(kDesigns, problem.parameters.design));
  }
  phases.enter("compute");
  if (region.rows.empty()) return {};
  if (execution.device.kind == Device::Kind::reference) return reference::compute(problem, region);

  const auto stretch_of = [&](const Series& series, Range range) {
    return load(series, range, execution.device.threads, phases);
  };
  if (problem.is_self_join && !overlap(region.rows, region.columns).empty()) {
    const Stretch both = stretch_of(problem.rows, {region.rows.begin, region.columns.end});
    return join(problem, region, both, both, execution, phases);
  }
  return join(problem, region, stretch_of(problem.rows, region.rows),
              stretch_of(problem.columns, region.columns), execution, phases);
}

std::vector<PartialProfile> compute(const Problem& problem, Shard shard, const Execution& execution,
                                    Phases& phases) {
  phases.enter("compute");
  std::vector<PartialProfile> pieces;
  for (const Grid::Piece& piece : Grid(problem, shard.count).pieces_of(shard.index)) {
    pieces.push_back(compute(problem, piece.region, execution, phases));
  }
  return pieces;
}

}  // namespace quadrat::mp
