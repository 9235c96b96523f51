#include "core/mp/regimes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/mp/analysis.hpp"
#include "core/series/random.hpp"
#include "core/series/rounding.hpp"
#include "core/series/window_length.hpp"

namespace quadrat::mp::regimes {
namespace {

constexpr Index kVoters = 3;
/// A regime is at least so many windows long.
constexpr Index kMinWindows = 5;

Index window_for(const TableView& series) {
  constexpr Index kMaxRows = 1'000'000;
  Index shortest = kMaxWindow;
  for (Index column = 0; column < series.columns; ++column) {
    Table table{columns_of(series, {column}).read({0, std::min(series.rows, kMaxRows)})};
    interpolate(table, 0);
    const bool varies = !has_gap(table.values) && !is_flat(table.values, 0);
    if (varies) shortest = std::min(shortest, window_by_statistics(table.values));
  }
  return std::max<Index>(3, std::min(shortest, series.rows / (2 * kMinWindows + 1)));
}

/// In a series without noise, the neighbours follow from the arithmetic of its period, or they tie
/// and the kernels take those that are near in time. Either looks like a change, so a faint noise
/// is added. Most of it follows the size of each step, which spares a quiet stretch beside a loud
/// one.
TableView with_noise(const TableView& series, Random& random) {
  constexpr double kShareOfSpread = 1e-4;
  constexpr double kShareOfStep = 0.1;
  Table table = series.load();
  for (Index column = 0; column < table.columns; ++column) {
    const Levels levels(columns_of(series, {column}));
    const double size = levels.spread() > 0 ? levels.spread() : levels.magnitude(1);
    double before = kMissingValue;
    for (Index place = column; place < std::ssize(table.values); place += table.columns) {
      double& value = table.values[place];
      const double step = std::fmax(std::abs(value - std::exchange(before, value)), 0);
      value += (kShareOfSpread * size + kShareOfStep * step) * (random.uniform() - 0.5);
    }
  }
  TableView noisy = series;
  noisy.read_into = table_in_memory(std::move(table), series.name).read_into;
  return noisy;
}

/// This is the best change in a stretch of the series.
struct Candidate {
  Range stretch;
  Change change{-1, 0, 1};
  /// It is the mean of the score and the share of the stretch in which that was reached, and one
  /// more if the change is significant.
  double rank = 0;
  Index first_scored = 0;
  std::vector<Change> splits;
};

class Segmenter {
 public:
  Segmenter(const Problem& whole, double significance, Context& context)
      : whole_(whole),
        window_(whole.parameters.window),
        margin_(kMinWindows * window_),
        significance_(significance),
        context_(context) {}

  /// A regime that comes back has neighbours on both sides of a change, so parts of the stretch are
  /// tried too, the longest first, while they could improve on it.
  Candidate best_in(Range stretch) {
    Candidate best{stretch};
    if (stretch.size() < 2 * margin_ + window_) return best;
    for (const Range part : parts_of(stretch)) {
      const double share = static_cast<double>(part.size()) / static_cast<double>(stretch.size());
      if (1 + (1 + share) / 2 <= best.rank) break;
      std::vector<Change> splits = score_splits(medians_in(part), window_);
      const auto top = std::ranges::max_element(splits, {}, [](const Change& split) {
        return std::isnan(split.score) ? 0 : split.score;
      });
      const double rank = (top->p_value <= significance_ ? 1 : 0) + (top->score + share) / 2;
      if (!(rank > best.rank)) continue;
      const Change change{part.begin + top->row, top->score, top->p_value};
      best = {stretch, change, rank, part.begin, std::move(splits)};
    }
    return best;
  }

  /// Returns whether a change still shows, if only faintly, between the two changes around it. One
  /// that was found in a longer stretch may have been a first guess at one of those.
  bool holds_within(Range stretch, Index row) {
    constexpr double kFaint = 1e-3;
    const std::vector<Change> splits = score_splits(medians_in(stretch), window_);
    const Range near = overlap({0, std::ssize(splits)},
                               {row - stretch.begin - window_, row - stretch.begin + window_});
    return std::ranges::any_of(std::span(splits).subspan(near.begin, near.size()),
                               [](const Change& split) { return split.p_value <= kFaint; });
  }

 private:
  /// Returns the stretch, and then every two neighbours among its thirds, fifths and eighths.
  [[nodiscard]] std::vector<Range> parts_of(Range stretch) const {
    std::vector<Range> parts;
    for (const Index pieces : {2, 3, 5, 8}) {
      for (Index k = 1; k < pieces; ++k) {
        const Range part{part_of(stretch, k - 1, pieces).begin, part_of(stretch, k, pieces).end};
        if (part.size() >= 2 * margin_ + window_) parts.push_back(part);
      }
    }
    return parts;
  }

  std::vector<Index> medians_in(Range rows) {
    Problem part = whole_;
    static_cast<TableView&>(part.rows) = rows_of(whole_.rows, rows);
    part.columns = part.rows;
    PartialResult found = compute(part, {}, context_);
    found.merge({});
    Neighbours& nearest = found.pieces[0].of_rows;
    nearest.merge(found.pieces[0].of_columns);
    std::vector<Index> medians;
    for (Index i = 0; i < nearest.windows.size(); ++i) {
      const std::span own = std::span(nearest.indices)
                                .subspan(nearest.place_of(i, nearest.depth.levels - 1), kVoters);
      std::ranges::sort(own);
      medians.push_back(own[0] < 0 ? -1 : own[kVoters / 2]);
    }
    return medians;
  }

  const Problem& whole_;
  Index window_;
  Index margin_;
  double significance_;
  Context& context_;
};

}  // namespace

std::vector<Change> score_splits(std::span<const Index> medians, Index window) {
  const Index size = std::ssize(medians);
  // At the split s, a window is taken for a later one if its median is s or more, or if it reaches
  // across s. These count, as differences, the windows on each side that are taken for their own.
  std::vector<Index> right_earlier(size + 2);
  std::vector<Index> right_later(size + 2);
  std::vector<Index> voters(size + 1);
  for (Index i = 0; i < size; ++i) {
    voters[i + 1] = voters[i] + (medians[i] >= 0 ? 1 : 0);
    if (medians[i] < 0) continue;
    ++right_earlier[std::min(std::max(i + window, medians[i]) + 1, size + 1)];
    ++right_later[0];
    --right_later[std::min(i, medians[i]) + 1];
  }
  std::partial_sum(right_earlier.begin(), right_earlier.end(), right_earlier.begin());
  std::partial_sum(right_later.begin(), right_later.end(), right_later.begin());

  std::vector<Change> splits;
  for (Index s = 0; s < size; ++s) {
    const auto earlier = static_cast<double>(voters[s]);
    const auto later = static_cast<double>(voters[size] - voters[s]);
    if (std::min(earlier, later) < static_cast<double>(kMinWindows * window)) {
      splits.push_back({s, kMissingValue, 1});
      continue;
    }
    const double score = (static_cast<double>(right_earlier[s]) / earlier +
                          static_cast<double>(right_later[s]) / later) /
                         2;
    // This is the rank-sum test of the two sides' predictions, which are all 0 or 1.
    const double z = (2 * score - 1) * std::sqrt(3 * earlier * later / (earlier + later + 1));
    splits.push_back({s, score, std::erfc(std::max(z, 0.0) / std::numbers::sqrt2)});
  }
  return splits;
}

Cost estimate(DataSize size, const Parameters& parameters) {
  // The series is joined a few times over, in ever shorter stretches.
  constexpr double kJoins = 6;
  const Cost one = mp::estimate(size, {.window = parameters.window, .neighbours = kVoters});
  return {kJoins * one.seconds, kJoins * one.reference_seconds, one.bytes};
}

Result analyse(const TableView& series, const Parameters& given, Context& context) {
  const CancellationScope scope(&context.stop);
  Parameters parameters = checked(given);
  if (parameters.count && parameters.significance)
    throw InputError("give either --count or --significance");
  const double significance = given.significance.value_or(series.columns > 1 ? 1e-30 : 1e-15);
  if (!parameters.count) parameters.significance = significance;
  if (parameters.window == kKeyword) parameters.window = window_for(series);
  if (const Index needed = (2 * kMinWindows + 1) * parameters.window; series.rows < needed) {
    throw InputError("{}: has {} rows, and two regimes need {} at a window of {}; lower --window",
                     series.name, series.rows, needed, parameters.window);
  }
  Random random(parameters.seed);
  const Problem whole({with_noise(series, random)},
                      {.window = parameters.window,
                       .exclusion = parameters.window / 2,
                       .raw = parameters.raw,
                       .standardise = parameters.standardise,
                       .missing = parameters.missing,
                       .neighbours = kVoters},
                      context);
  Result result{
      .parameters = {{"series", series.digest}, {"rows", series.rows}, {"columns", series.columns}},
      .scores = std::vector(series.rows, kMissingValue)};
  result.parameters.update(to_record(parameters));
  const auto keep_scores = [&](const Candidate& candidate) {
    for (const Change& split : candidate.splits) {
      double& score = result.scores[candidate.first_scored + split.row];
      score = std::fmax(score, split.score);
    }
  };

  Segmenter segmenter(whole, significance, context);
  std::vector<Candidate> candidates{segmenter.best_in({0, series.rows})};
  keep_scores(candidates[0]);
  while (!candidates.empty() && std::ssize(result.changes) + 1 != parameters.count) {
    const auto best = std::ranges::max_element(candidates, {}, &Candidate::rank);
    const Candidate chosen = std::move(*best);
    candidates.erase(best);
    const Change change = chosen.change;
    if (change.row < 0 || change.p_value > parameters.significance.value_or(1)) continue;
    result.changes.push_back(change);
    keep_scores(chosen);
    if (std::ssize(result.changes) + 1 == parameters.count) break;
    candidates.push_back(segmenter.best_in({chosen.stretch.begin, change.row}));
    candidates.push_back(segmenter.best_in({change.row, chosen.stretch.end}));
  }
  std::ranges::sort(result.changes, {}, &Change::row);
  std::vector<Change>& changes = result.changes;
  for (auto own = changes.begin();
       !parameters.count && changes.size() > 1 && own != changes.end();) {
    const Range around{own == changes.begin() ? 0 : (own - 1)->row,
                       own + 1 == changes.end() ? series.rows : (own + 1)->row};
    own = segmenter.holds_within(around, own->row) ? own + 1 : changes.erase(own);
  }
  if (std::ssize(result.changes) + 1 < parameters.count) {
    context.note("only {} regimes fit, since each is at least {} windows long; lower --window",
                 result.changes.size() + 1, kMinWindows);
  }
  return result;
}

}  // namespace quadrat::mp::regimes
