#include "core/mp/channels/join.hpp"

#include "core/mp/channels/row.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {
namespace {

cpu::ChannelSide side_of(const Metric& metric, const Channels& channels, Collector& collector) {
  const auto offer = [&metric, &collector, levels = std::ssize(channels)](
                         Index window, Index level, double distance, Index partner) {
    collector.offer(window * levels + level, metric.key_of(distance, partner));
    return metric.distance_of(collector.key_to_beat(window * levels + level));
  };
  return {metric, channels, channels[0].size,
          collector.keys_to_beat.empty() ? cpu::ChannelSide::Offer() : offer};
}

void join_on_host(const ChannelPair& pair, const Region& local, Collector& of_rows,
                  Collector& of_columns, Index tile, int threads, Progress& progress) {
  cpu::ChannelSide rows = side_of(pair.metric, pair.of_rows, of_rows);
  cpu::ChannelSide columns = side_of(pair.metric, pair.of_columns(), of_columns);
  const Index channels = std::ssize(pair.of_rows);
  // The sums and the columns of a strip of this width stay in the first cache.
  const Index width = channels == 1 ? 512 : cpu::Diagonals::kChunk;
  const Index height = std::min(tile, std::max<Index>(Index{1} << 15, 64 * pair.metric.window));
  std::vector<std::optional<cpu::Diagonals>> workspaces(threads);
  const auto join_strip = [&](int worker, const Strip& strip) {
    std::optional<cpu::Diagonals>& workspace = workspaces[worker];
    cpu::Diagonals& diagonals =
        workspace ? *workspace : workspace.emplace(pair.metric, channels, width);
    diagonals.forget();
    for (Index i = strip.rows.begin; i < strip.rows.end; ++i) {
      if (i % 256 == 0) check_cancellation();
      const Index left = i + strip.diagonals.begin;
      const Range range = overlap(strip.columns, {left, i + strip.diagonals.end});
      cpu::advance_row(pair.metric, rows, i, columns, range, diagonals, range.begin - left);
    }
    progress.advance(strip.cells());
  };
  for (const Region& part : nearest_first(local, width)) {
    for_each_batch({local.rows}, {local.columns}, {&part, 1}, {height, width},
                   [&](const std::vector<Strip>& strips) {
                     for_each_item(std::ssize(strips), threads, [&](int worker, Index number) {
                       join_strip(worker, strips[number]);
                     });
                   });
  }
}

/// The keys name the neighbours; their distances come from the samples.
Neighbours measure_levels(const ChannelPair& pair, const Collector& collector, bool are_columns,
                          int threads) {
  const Depth depth{std::ssize(pair.of_rows), collector.ranks()};
  const Index first = are_columns ? pair.first_column : pair.first_row;
  const Index first_partner = are_columns ? pair.first_row : pair.first_column;
  const std::vector<Key>& keys = collector.keys();
  Neighbours neighbours({first, first + std::ssize(keys) / depth.size()}, depth, threads);
  for_each_range(neighbours.windows.size(), threads, [&](Range part) {
    std::vector<double> levels(depth.levels);
    for (Index i = first + part.begin; i < first + part.end; ++i) {
      check_cancellation();
      for (Index k = 0, measured = -1; k < depth.size(); ++k) {
        const Key key = keys[neighbours.place_of(i) + k];
        if (key == kNoNeighbour) continue;
        const Index j = first_partner + index_of(key);
        if (std::exchange(measured, j) != j) {
          pair.measure(are_columns ? j : i, are_columns ? i : j, levels);
          pair.metric.to_levels(levels);
        }
        neighbours.offer(i, levels[k / depth.ranks], j, k / depth.ranks);
      }
    }
  });
  return neighbours;
}

}  // namespace

std::vector<Region> nearest_first(const Region& region, Index width) {
  const Index first = region.diagonals.front().begin;
  std::vector<Region> parts;
  for (const Range diagonals : {Range{first, first + width}, Range{first + width, kMaxWindows}}) {
    Region part = region.within({region.rows, region.columns, diagonals});
    if (!part.diagonals.empty()) parts.push_back(std::move(part));
  }
  return parts;
}

PartialProfile join_channels(const Problem& problem, const Region& region, Context& context) {
  const int threads = context.device.threads;
  const ChannelPair pair(problem, region.rows, region.columns, threads);
  const Region local = region.relative_to(pair.first_row, pair.first_column);
  const Depth depth = problem.depth();
  const auto of_rows = make_collector(pair.of_rows[0].size * depth.levels, depth.ranks, threads);
  const auto of_columns = make_collector(
      problem.is_self_join ? pair.of_columns()[0].size * depth.levels : 0, depth.ranks, threads);
  if (!local.diagonals.empty()) {
    Progress progress(context, local.cells());
    if (context.device.kind == Device::Kind::opencl && context.device.has_float64) {
      opencl::join_channels(pair, local, *of_rows, *of_columns, context, progress);
    } else {
      join_on_host(pair, local, *of_rows, *of_columns, problem.parameters.tile, threads, progress);
    }
    context.count_cells(local.cells(), local.cells());
  }
  return {measure_levels(pair, *of_rows, false, threads),
          measure_levels(pair, *of_columns, true, threads), region.cells()};
}

}  // namespace quadrat::mp
