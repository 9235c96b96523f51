#include "core/mp/join.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/mp/designs/kernels.hpp"
#include "core/mp/passes.hpp"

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

/// Distances to and from flat windows are fixed, so of all the windows that `other` offers only a
/// few matter: the flat ones and the ordinary ones that are furthest out of the exclusion zone.
template <class Allowed>
void match_flat_windows(Side& own, Range range, const Windows& other, const auto& furthest_first,
                        const Allowed& allowed) {
  using enum Windows::Kind;
  if (std::ranges::count(own.windows.kinds, flat) + std::ranges::count(other.kinds, flat) == 0)
    return;
  for (const Windows::Kind kind : {flat, ordinary}) {
    Index wanted = own.collector.ranks();
    for (const Index j : furthest_first) {
      if (other.kinds[j] != kind) continue;
      for (Index i = range.begin; i < range.end; ++i) {
        const bool is_flat_pair =
            own.windows.kinds[i] == flat || (kind == flat && own.windows.kinds[i] == ordinary);
        if (is_flat_pair && allowed(i, j))
          own.collector.offer(i, make_key(distance(own.windows, i, other, j), j));
      }
      if (--wanted == 0) break;
    }
  }
}

/// The keys name the neighbours; their distances come from the samples.
Neighbours measure_neighbours(const Stretch& own, const Collector& collector, const Stretch& other,
                              int threads) {
  const std::vector<Key>& keys = collector.keys();
  const Index ranks = collector.ranks();
  Neighbours neighbours({own.first, own.first + std::ssize(keys) / ranks}, {1, ranks}, threads);
  for_each_range(neighbours.windows.size(), threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      for (const Key key : std::span(keys).subspan(i * ranks, ranks)) {
        if (key == kNoNeighbour) break;
        const Index j = index_of(key);
        neighbours.offer(own.first + i, distance(own.windows, i, other.windows, j),
                         other.first + j);
      }
    }
  });
  return neighbours;
}

/// Offers each window the guess for it, and those for its two neighbours in time.
void offer_guesses(const Problem& problem, const Neighbours& guesses, const Stretch& own,
                   const Stretch& other, Collector& collector, int threads) {
  if (guesses.windows.empty()) return;
  for_each_range(std::ssize(collector.keys_to_beat), threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      std::array<Index, 3> tried{-1, -1, -1};
      for (const Index shift : {-1, 0, 1}) {
        const Index window = own.first + i;
        if (!guesses.windows.contains(window + shift)) continue;
        const Index guess = guesses.indices[guesses.place_of(window + shift)] - shift;
        const Index j = guess - other.first;
        if (j < 0 || j >= other.windows.size() || std::ranges::count(tried, j) > 0 ||
            (problem.is_self_join && std::abs(guess - window) <= problem.exclusion))
          continue;
        tried[shift + 1] = j;
        if (const double found = distance(own.windows, i, other.windows, j); std::isfinite(found))
          collector.offer(i, make_key(found, j));
      }
    }
  });
}

PartialProfile join_stretches(const Problem& problem, const Region& region,
                              const Stretch& row_stretch, const Stretch& column_stretch,
                              const Neighbours& guesses, Context& context) {
  const Index skew = row_stretch.first - column_stretch.first;
  const Region local = region.relative_to(row_stretch.first, column_stretch.first);
  const int threads = context.device.threads;
  const Index ranks = problem.parameters.neighbours;
  const auto of_rows = make_collector(row_stretch.windows.size(), ranks, threads);
  const auto of_columns =
      make_collector(problem.is_self_join ? column_stretch.windows.size() : 0, ranks, threads);
  Side rows{row_stretch.windows, row_stretch.steps, *of_rows};
  Side columns{column_stretch.windows, column_stretch.steps, *of_columns};

  const auto allowed = [&](Index i, Index j) {
    return !problem.is_self_join || j - i - skew > problem.exclusion;
  };
  match_flat_windows(rows, local.rows, columns.windows,
                     std::views::iota(local.columns.begin, local.columns.end) | std::views::reverse,
                     allowed);
  if (problem.is_self_join) {
    match_flat_windows(columns, local.columns, rows.windows,
                       std::views::iota(local.rows.begin, local.rows.end),
                       [&](Index j, Index i) { return allowed(i, j); });
  }
  offer_guesses(problem, guesses, row_stretch, column_stretch, *of_rows, threads);
  if (&row_stretch != &column_stretch) {
    offer_guesses(problem, guesses, column_stretch, row_stretch, *of_columns, threads);
  } else if (!guesses.windows.empty()) {
    for (Index i = 0; const Key key : of_rows->keys()) of_columns->offer(i++, key);
  }

  if (problem.parameters.design == Design::tuned) {
    context.count_cells(
        join_tuned(rows, columns, local, problem.parameters, context, !guesses.windows.empty()),
        local.cells());
  } else {
    designs::join(problem.parameters.design, problem.parameters.block_length, rows, columns, local,
                  context);
  }
  return {measure_neighbours(row_stretch, *of_rows, column_stretch, threads),
          measure_neighbours(column_stretch, *of_columns, row_stretch, threads), region.cells()};
}

}  // namespace

PartialProfile join_normalised(const Problem& problem, const Region& region, Context& context,
                               const Neighbours& guesses) {
  const auto stretch_of = [&](const Series& series, Range range) {
    return load(series, range, context.device.threads, context.phases);
  };
  if (problem.is_self_join && !overlap(region.rows, region.columns).empty()) {
    const Stretch both = stretch_of(problem.rows, {region.rows.begin, region.columns.end});
    return join_stretches(problem, region, both, both, guesses, context);
  }
  return join_stretches(problem, region, stretch_of(problem.rows, region.rows),
                        stretch_of(problem.columns, region.columns), guesses, context);
}

}  // namespace quadrat::mp
