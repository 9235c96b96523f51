#include "core/mp/screening.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "core/mp/division.hpp"
#include "core/mp/screen.hpp"

namespace quadrat::mp {
namespace {

/// A narrower band of diagonals does not repay the features of its columns.
constexpr Index kMinPrunedDiagonals = 1024;
constexpr std::size_t kBatch = 1 << 16;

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

class Passes {
 public:
  Passes(const FloatSide& rows, const FloatSide& columns, const Parameters& parameters,
         Context& context, Progress& progress)
      : rows_(rows),
        columns_(columns),
        is_forced_(parameters.prune.value_or(false)),
        longest_(parameters.tile),
        threads_(context.device.threads),
        screen_(context.device.kind == Device::Kind::opencl
                    ? opencl::make_screen(rows, columns, context, progress)
                    : cpu::make_screen(rows, columns, threads_, progress)),
        properties_(screen_->properties()) {}

  Screened run(const Region& region) && {
    const Index period = std::min(region.rows.size(), region.columns.size());
    for (Range places{0, properties_.first_diagonals}; places.begin < period;) {
      const Region pass = pass_of(region, places);
      cells_given_up_ = 0;
      take(pass, places.size());
      places = {places.end, 6 * places.end < period ? 4 * places.end : period};
      // The first passes have loose bounds, and cost little.
      if (places.begin >= kMinPrunedDiagonals && 3 * cells_given_up_ > pass.cells()) {
        result_.rest.push_back(pass_of(region, {places.begin, period}));
        break;
      }
    }
    screen_->read_favourites();
    rows_.shortlist.confirm_all();
    columns_.shortlist.confirm_all();
    if (rows_.cores != nullptr)
      result_.cells_computed += screen_->survivors() * rows_.cores->shape.run;
    return std::move(result_);
  }

 private:
  void take(const Region& pass, Index width) {
    if (pass.diagonals.empty()) return;
    // A few rivals for each window are to be expected while its bound falls.
    rivals_per_cell_ = 1 / properties_.rival +
                       8 * static_cast<double>(pass.rows.size() + pass.columns.size()) /
                           static_cast<double>(std::max<Index>(pass.cells(), 1));
    pass_width_ = width;
    const auto is_wide = [&](Range band) {
      return rows_.cores != nullptr && (is_forced_ || band.size() >= kMinPrunedDiagonals);
    };
    Division division;
    if (std::ranges::any_of(pass.diagonals, is_wide))
      division = divide(rows_, columns_, properties_, is_forced_, threads_);
    if (!division.blocks.rows.empty()) screen_->choose(division.blocks);

    for (const Range band : pass.diagonals) {
      if (!is_wide(band) || division.blocks.rows.empty()) {
        add_strips({pass.rows, pass.columns, band});
        continue;
      }
      for (const Range rows : division.rows.dense) add_strips({rows, pass.columns, band});
      add_tiles(division, band);
    }
    compute_strips();
    prune_tiles(division.blocks);
    compute_dense_columns(division, pass, is_wide);
    review();
  }

  /// Kernels are made for strips that are short and wide, so these few columns serve as rows.
  void compute_dense_columns(const Division& division, const Region& pass, const auto& is_wide) {
    are_transposed_ = true;
    for (const Range band : pass.diagonals | std::views::filter(is_wide)) {
      for (const Range columns : division.columns.dense) {
        for (const Range rows : division.rows.pruned)
          add_strips(Strip{rows, columns, band}.transposed());
      }
    }
    compute_strips();
    are_transposed_ = false;
  }

  void review() {
    screen_->read_bounds();
    const bool rows_changed = rows_.shortlist.review();
    if (columns_.shortlist.review() || rows_changed) screen_->write_bounds();
  }

  /// A higher strip spends less on starting its diagonals. But its margin grows with its height,
  /// and has to stay well below the distances that it ranks.
  [[nodiscard]] Index height_for(Range rows) const {
    constexpr Index kSample = 15;
    constexpr float kRowsPerDistance = 0x1p17F;
    const std::vector<float>& bounds = (are_transposed_ ? columns_ : rows_).shortlist.bounds;
    std::array<float, kSample> sample{};
    for (Index k = 0; k < kSample; ++k)
      sample[k] = std::abs(bounds[rows.begin + k * rows.size() / kSample]);
    std::ranges::nth_element(sample, sample.begin() + kSample / 2);
    const Index allowed = std::min(
        {static_cast<Index>(sample[kSample / 2] * kRowsPerDistance), pass_width_, Index{1} << 15});
    return std::min(longest_, std::max({allowed, 2 * rows_.windows.length, Index{1024}}));
  }

  template <class Work>
  [[nodiscard]] Job<Work> job_of(const Work& work, Index cells) const {
    constexpr Index kBurst = 256;
    return {work, cells,
            kBurst + static_cast<Index>(rivals_per_cell_ * static_cast<double>(cells))};
  }

  void add_strips(Strip area) {
    area = area.trimmed();
    if (area.rows.empty()) return;
    const Index pieces = ceil_div(area.rows.size(), height_for(area.rows));
    for (Index first = area.diagonals.begin; first < area.diagonals.end;
         first += properties_.strip_diagonals) {
      const Range diagonals = overlap(area.diagonals, {first, first + properties_.strip_diagonals});
      for (Index piece = 0; piece < pieces; ++piece) {
        const Strip strip =
            Strip{part_of(area.rows, piece, pieces), area.columns, diagonals}.trimmed();
        if (!strip.rows.empty()) strips_.push_back(job_of(strip, strip.cells()));
      }
      if (strips_.size() >= kBatch) compute_strips();
    }
  }

  void compute_strips() {
    if (strips_.empty()) return;
    for (const Job<Strip>& job : strips_) result_.cells_computed += job.cells;
    for (const Index number : screen_->compute(strips_, are_transposed_)) {
      const Strip& strip = strips_[number].work;
      give_up(are_transposed_ ? strip.transposed() : strip);
      result_.cells_computed -= strip.cells();
    }
    strips_.clear();
  }

  void add_tiles(const Division& division, Range band) {
    const Index run = rows_.cores->shape.run;
    const std::vector<std::int32_t>& listed = division.blocks.rows;
    const auto place_of = [&](Index row) {
      return std::ranges::lower_bound(listed, row, {}, [&](Index b) { return b * run; }) -
             listed.begin();
    };
    const Index width = properties_.tile_columns;
    for (Index first = std::max<Index>(columns_.range.begin - run + 1, 0) / width * width;
         first < columns_.range.end; first += width) {
      const Range columns{first, std::min(first + width, columns_.range.end)};
      const Range rows{place_of(columns.begin - band.end + 1), place_of(columns.end - band.begin)};
      const Index pieces = ceil_div(rows.size(), properties_.tile_blocks);
      for (Index piece = 0; piece < pieces; ++piece) {
        const Range part = part_of(rows, piece, pieces);
        tiles_.push_back(job_of(PrunedTile{part, columns, band},
                                part.size() * run * std::min(columns.size(), band.size())));
      }
      if (tiles_.size() >= kBatch) prune_tiles(division.blocks);
    }
  }

  void prune_tiles(const PrunedBlocks& blocks) {
    if (tiles_.empty()) return;
    const Index run = rows_.cores->shape.run;
    for (const Index number : screen_->prune(tiles_)) {
      const auto& [listed, columns, diagonals] = tiles_[number].work;
      const Range rows{blocks.rows[listed.begin] * run, (blocks.rows[listed.end - 1] + 1) * run};
      give_up({overlap(rows, rows_.range),
               overlap({columns.begin, columns.end + run - 1}, columns_.range), diagonals});
    }
    tiles_.clear();
  }

  void give_up(Strip strip) {
    strip = strip.trimmed();
    if (strip.rows.empty()) return;
    result_.rest.push_back({strip.rows, strip.columns, {strip.diagonals}});
    cells_given_up_ += strip.cells();
  }

  FloatSide rows_;
  FloatSide columns_;
  bool is_forced_;
  Index longest_;
  int threads_;
  std::unique_ptr<Screen> screen_;
  Screen::Properties properties_;
  Screened result_;

  /// These belong to the current pass.
  Index pass_width_ = 0;
  double rivals_per_cell_ = 0;
  Index cells_given_up_ = 0;
  bool are_transposed_ = false;
  std::vector<Job<Strip>> strips_;
  std::vector<Job<PrunedTile>> tiles_;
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

}  // namespace

bool repays_screening(const Side& rows, const Side& columns, const Region& region,
                      const Parameters& parameters, const Device& device) {
  // A GPU with fast float64 is through fewer cells before the passes have been launched.
  constexpr Index kMinCellsOnGpu = Index{1} << 35;
  const Index windows = region.rows.size() + region.columns.size();
  const bool is_large = std::min(region.rows.size(), region.columns.size()) >= 4096 &&
                        region.cells() / windows >= 2048 + 4 * rows.windows.length &&
                        (!device.is_gpu() || region.cells() >= kMinCellsOnGpu);
  return parameters.screen.value_or(is_large || !device.has_float64 || parameters.prune == true) &&
         rows.collector.keeps_only_nearest() && columns.collector.keeps_only_nearest() &&
         FloatWindows::can_hold(rows.windows) && FloatWindows::can_hold(columns.windows);
}

Screened screen(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                Context& context, Progress& progress) {
  const int threads = context.device.threads;
  const bool is_pruned =
      parameters.prune.value_or(true) && rows.windows.length >= CoreShape::kMinWindow;
  const FloatSeries first(rows, is_pruned, threads);
  std::optional<FloatSeries> second;
  if (&columns.windows != &rows.windows) second.emplace(columns, is_pruned, threads);
  Shortlist of_rows(rows, region.rows, columns.windows, threads);
  Shortlist of_columns(columns, region.columns, rows.windows, threads);
  return Passes(first.as_side(region.rows, of_rows),
                (second ? *second : first).as_side(region.columns, of_columns), parameters, context,
                progress)
      .run(region);
}

}  // namespace quadrat::mp
