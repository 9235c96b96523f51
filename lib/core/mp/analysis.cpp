#include "core/mp/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/mp/channels/join.hpp"
#include "core/mp/join.hpp"
#include "core/mp/reference.hpp"

namespace quadrat::mp {
namespace {

PartialProfile compute_length(const Problem& problem, const Region& region, Context& context,
                              const Neighbours& guesses) {
  if (context.device.kind == Device::Kind::reference)
    return reference::compute(problem, region, context);
  if (problem.parameters.raw || problem.channel_count() > 1)
    return join_channels(problem, region, context);
  return join_normalised(problem, region, context, guesses);
}

/// A window's neighbour is seldom far from that of a slightly shorter one, so each length starts
/// from the profile of the one before.
PartialProfile compute_range(const Problem& problem, const Region& region, Context& context) {
  Range spanned = region.rows;
  if (problem.is_self_join)
    spanned = {std::min(spanned.begin, region.columns.begin),
               std::max(spanned.end, region.columns.end)};
  const bool has_two_stretches =
      problem.is_self_join && overlap(region.rows, region.columns).empty();
  PartialProfile all{Neighbours(has_two_stretches ? region.rows : spanned, problem.depth()),
                     Neighbours(has_two_stretches ? region.columns : Range(), problem.depth()),
                     region.cells()};
  Neighbours before;
  for (Index level = 0; const Index length : lengths_of(problem.parameters)) {
    const Problem one = problem.of_length(length);
    const Index first = one.is_self_join ? one.exclusion + 1 : -kMaxWindows;
    const Region part =
        region.within({{0, one.row_count()}, {0, one.column_count()}, {first, kMaxWindows}});
    if (part.rows.empty()) break;
    const PartialProfile found = compute_length(one, part, context, before);
    const int threads = context.device.threads;
    before = Neighbours(spanned, {}, threads);
    before.merge(found.of_rows, threads);
    before.merge(found.of_columns, threads);
    for (Neighbours* side : {&all.of_rows, &all.of_columns}) {
      for_each_range(side->windows.size(), threads, [&](Range own) {
        for (Index i = side->windows.begin + own.begin; i < side->windows.begin + own.end; ++i) {
          const Index place = before.place_of(i);
          side->offer(i, before.distances[place] / std::sqrt(length), before.indices[place], level);
        }
      });
    }
    ++level;
  }
  return all;
}

}  // namespace

PartialProfile compute_region(const Problem& problem, const Region& region, Context& context) {
  if (problem.parameters.design != Design::tuned && context.device.kind != Device::Kind::cpu) {
    throw InputError("--design {} runs on the CPU alone; give --device cpu",
                     name_of(kDesigns, problem.parameters.design));
  }
  context.phases.enter("compute");
  if (region.rows.empty()) return {};
  return problem.parameters.max_window ? compute_range(problem, region, context)
                                       : compute_length(problem, region, context, {});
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
    if (shard.index == 0) part.take_series_of(problem);
    return part;
  });
}

Cost estimate(DataSize size, Parameters parameters) {
  constexpr Index kTypicalWindow = 100;
  if (parameters.window == kKeyword) parameters.window = std::min(kTypicalWindow, size.rows);
  const auto rows = static_cast<double>(size.rows - parameters.window + 1);
  const auto columns = static_cast<double>(size.second_rows - parameters.window + 1);
  const double cells = parameters.fraction * rows * (size.second_rows > 0 ? columns : rows / 2);
  const auto channels = static_cast<double>(size.columns);
  const auto levels = channels * static_cast<double>(lengths_of(parameters).size());
  double per_cell = 2.5e-10;
  if (parameters.raw) per_cell = 5e-10;
  if (channels > 1 || parameters.design != Design::tuned) per_cell = 2e-9;
  const double per_window =
      80 * channels + 80 * levels * static_cast<double>(parameters.neighbours);
  return {cells * levels * per_cell, cells * levels * 1e-9 * static_cast<double>(parameters.window),
          per_window * static_cast<double>(size.rows + std::max(size.rows, size.second_rows))};
}

Cost estimate(const Problem& problem) {
  return estimate({.rows = problem.rows.rows,
                   .columns = problem.channel_count(),
                   .second_rows = problem.is_self_join ? 0 : problem.columns.rows},
                  problem.parameters);
}

}  // namespace quadrat::mp
