#include "core/mp/passes.hpp"

#include <algorithm>
#include <optional>

#include "core/mp/float64_join.hpp"
#include "core/mp/jobs.hpp"

namespace quadrat::mp {
namespace {

/// Returns the diagonals whose places are in `places`. They are counted round and round the shorter
/// side of the region, so that every row and every column gets that many cells.
Region pass_of(const Region& region, Range places) {
  const Index period = std::min(region.rows.size(), region.columns.size());
  Region pass{region.rows, region.columns, {}};
  for (Index first = region.diagonals.front().begin; first < region.diagonals.back().end;
       first += period) {
    add_overlaps(region.diagonals, {first + places.begin, first + std::min(places.end, period)},
                 pass.diagonals);
  }
  return pass;
}

void add_part(const Strip& area, std::vector<Region>& parts) {
  if (const Strip strip = area.trimmed(); !strip.rows.empty())
    parts.push_back({strip.rows, strip.columns, {strip.diagonals}});
}

class Passes {
 public:
  Passes(const FloatSide& rows, const FloatSide& columns, Float64Join& in_float64,
         const Parameters& parameters, Context& context, Progress& progress)
      : rows_(rows),
        columns_(columns),
        in_float64_(&in_float64),
        is_forced_(parameters.prune.value_or(false)),
        threads_(context.device.threads),
        screen_(context.device.kind == Device::Kind::opencl
                    ? opencl::make_screen(rows, columns, context, progress)
                    : cpu::make_screen(rows, columns, threads_, progress)),
        sizes_{screen_->properties(), parameters.tile} {}

  /// Returns how many cells it computed.
  Index run(const Region& region, bool is_one_pass) {
    const Index period = std::min(region.rows.size(), region.columns.size());
    Index done =
        is_one_pass ? 1 : std::min(sizes_.properties.first_diagonals, ceil_div(period, 16));
    finish_pass(in_one_part(pass_of(region, {0, done})));
    const Index growth = is_one_pass ? period : sizes_.properties.growth;
    while (done < period) {
      const Index end = 3 * growth * done < 2 * period ? growth * done : period;
      const Region pass = pass_of(region, {std::exchange(done, end), end});
      finish_pass(screen(pass));
    }
    screen_->read_favourites();
    rows_.shortlist.confirm_all();
    columns_.shortlist.confirm_all();
    return cells_computed_ + screen_->survivors();
  }

 private:
  static Parts in_one_part(const Region& pass) {
    return pass.diagonals.empty() ? Parts() : Parts{{pass}};
  }

  void finish_pass(const Parts& rest) {
    in_float64_->compute(rest);
    cells_computed_ += rest.cells();
    screen_->read_bounds();
    bool has_changed = rest.cells() > 0;
    for (Shortlist* shortlist : {&rows_.shortlist, &columns_.shortlist}) {
      if (has_changed) shortlist->take_keys();
      has_changed |= shortlist->review();
    }
    if (has_changed) screen_->write_bounds();
  }

  /// Returns the parts that it leaves to float64.
  Parts screen(const Region& pass) {
    if (pass.diagonals.empty()) return {};
    // A rival may cost as much as the cells do, and a few are to be expected while a bound falls.
    sizes_.rivals_per_cell = 1 / sizes_.properties.rival +
                             2 * static_cast<double>(pass.rows.size() + pass.columns.size()) /
                                 static_cast<double>(std::max<Index>(pass.cells(), 1));
    // A narrower band of diagonals does not repay the features of its columns.
    constexpr Index kMinPrunedDiagonals = 1024;
    const auto is_wide = [&](Range band) {
      return rows_.cores != nullptr && can_prune_ &&
             (is_forced_ || band.size() >= kMinPrunedDiagonals);
    };
    Division division;
    if (std::ranges::any_of(pass.diagonals, is_wide))
      division = divide(rows_, columns_, costs(), is_forced_, threads_);
    if (division.blocks.rows.empty() && !can_screen_strips_) return in_one_part(pass);
    // The strips that pruning leaves are low, and so have smaller margins than those that failed.
    if (!division.blocks.rows.empty()) can_screen_strips_ = true;

    Parts dense;
    std::vector<Range> pruned_bands;
    for (const Range band : pass.diagonals) {
      if (!is_wide(band) || division.blocks.rows.empty()) {
        add_part({pass.rows, pass.columns, band}, dense.upright);
        continue;
      }
      pruned_bands.push_back(band);
      for (const Range rows : division.rows.dense)
        add_part({rows, pass.columns, band}, dense.upright);
      for (const Range columns : division.columns.dense) {
        for (const Range rows : division.rows.pruned)
          add_part(Strip{rows, columns, band}.transposed(), dense.transposed);
      }
    }
    Parts rest{screen_strips(std::move(dense.upright), false),
               screen_strips(std::move(dense.transposed), true)};
    if (!pruned_bands.empty()) prune(pruned_bands, division.blocks, rest);
    return rest;
  }

  /// They are in dense cells, whichever precision those need.
  [[nodiscard]] Screen::Properties costs() const {
    Screen::Properties costs = sizes_.properties;
    if (can_screen_strips_) return costs;
    costs.product /= costs.float64;
    costs.run_start /= costs.float64;
    costs.run_cell /= costs.float64;
    return costs;
  }

  /// Returns the parts that it leaves to float64, which are all if a sample of the strips fails.
  std::vector<Region> screen_strips(std::vector<Region> areas, bool are_transposed) {
    std::vector<Region> rest;
    Index computed = 0;
    bool has_tried = false;
    const auto compute = [&](std::span<const Job<Strip>> jobs) {
      for (const Job<Strip>& job : jobs) computed += job.cells;
      for (const Index number : screen_->compute(jobs, are_transposed)) {
        add_part(jobs[number].work, rest);
        computed -= jobs[number].cells;
      }
    };
    const auto take = [&](std::span<const Job<Strip>> jobs) {
      if (!can_screen_strips_) return;
      if (std::exchange(has_tried, true)) {
        compute(jobs);
        return;
      }
      constexpr std::size_t kStride = 17;
      std::array<std::vector<Job<Strip>>, 2> split;
      for (std::size_t k = 0; k < jobs.size(); ++k)
        split[k % kStride == kStride / 2 ? 0 : 1].push_back(jobs[k]);
      compute(split[0]);
      can_screen_strips_ = 6 * rest.size() <= split[0].size();
      if (can_screen_strips_) compute(split[1]);
    };
    if (can_screen_strips_)
      for_each_strip_batch(areas, are_transposed ? columns_ : rows_, sizes_, take);
    if (!can_screen_strips_) return areas;
    cells_computed_ += computed;
    return rest;
  }

  void prune(std::span<const Range> bands, const PrunedBlocks& blocks, Parts& rest) {
    Index tiles = 0;
    Index failures = 0;
    screen_->choose(blocks);
    for_each_tile_batch(
        bands, blocks, columns_, sizes_, [&](std::span<const Job<PrunedTile>> jobs) {
          tiles += std::ssize(jobs);
          for (const Index number : screen_->prune(jobs)) {
            ++failures;
            for (const Strip& strip : strips_around(jobs[number].work, blocks, rows_, columns_)) {
              const bool is_high = strip.rows.size() > strip.columns.size();
              add_part(is_high ? strip.transposed() : strip,
                       is_high ? rest.transposed : rest.upright);
            }
          }
        });
    if (!is_forced_ && 2 * failures > tiles) can_prune_ = false;
  }

  FloatSide rows_;
  FloatSide columns_;
  Float64Join* in_float64_;
  bool is_forced_;
  int threads_;
  std::unique_ptr<Screen> screen_;
  JobSizes sizes_;
  Index cells_computed_ = 0;
  /// These end once float32 has failed to rank too many of the cells.
  bool can_screen_strips_ = true;
  bool can_prune_ = true;
};

struct FloatSeries {
  FloatSeries(const Side& side, bool is_pruned, int threads) : windows(side, threads) {
    if (is_pruned) cores.emplace(side.windows, windows, threads);
  }

  [[nodiscard]] FloatSide as_side(Range range, Shortlist& shortlist) const {
    return {windows, cores ? &*cores : nullptr, range, shortlist};
  }

  FloatWindows windows;
  std::optional<Cores> cores;
};

/// Returns whether the region repays the work on each window that screening takes.
bool repays_screening(const Side& rows, const Side& columns, const Region& region,
                      const Parameters& parameters, const Device& device, bool seeded) {
  const Index on_cpu = seeded ? 1 << 10 : 1 << 14;
  // A GPU with fast float64 is through fewer cells before the passes have been launched.
  const Index least_per_window = device.is_gpu() && device.has_float64 ? 3 << 16 : on_cpu;
  const bool is_large = std::min(region.rows.size(), region.columns.size()) >= 4096 &&
                        region.cells() / (region.rows.size() + region.columns.size()) >=
                            least_per_window + 4 * rows.windows.length;
  return parameters.screen.value_or(is_large || parameters.prune == true) &&
         rows.collector.keeps_only_nearest() && columns.collector.keeps_only_nearest() &&
         FloatWindows::can_hold(rows.windows) && FloatWindows::can_hold(columns.windows);
}

}  // namespace

Index join_tuned(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                 Context& context, bool seeded) {
  if (region.diagonals.empty()) return 0;
  Progress progress(context, region.cells());
  Float64Join in_float64(rows, columns, region, parameters.tile, context, progress);
  if (!repays_screening(rows, columns, region, parameters, context.device, seeded)) {
    in_float64.compute({{region}});
    return region.cells();
  }
  const int threads = context.device.threads;
  const bool is_pruned =
      parameters.prune.value_or(true) && rows.windows.length >= CoreShape::kMinWindow;
  const FloatSeries first(rows, is_pruned, threads);
  std::optional<FloatSeries> second;
  if (&columns.windows != &rows.windows) second.emplace(columns, is_pruned, threads);
  Shortlist of_rows(rows, region.rows, columns.windows, threads);
  Shortlist of_columns(columns, region.columns, rows.windows, threads);
  return Passes(first.as_side(region.rows, of_rows),
                (second ? *second : first).as_side(region.columns, of_columns), in_float64,
                parameters, context, progress)
      .run(region, !repays_screening(rows, columns, region, parameters, context.device, false));
}

}  // namespace quadrat::mp
