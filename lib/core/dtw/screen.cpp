#include "core/dtw/screen.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/dtw/cpu/exact.hpp"
#include "core/series/z_scores.hpp"

namespace quadrat::dtw {
namespace {

constexpr double kRounding32 = 0x1p-24;
constexpr double kRounding64 = 0x1p-53;
constexpr float kUnbounded = std::numeric_limits<float>::infinity();

/// Returns how far the difference in one cell may be off.
///
/// Normalised: the sums are taken from a sample of the window itself, so nothing exceeds sqrt(2m)
/// deviations. Each score then passes fewer than 16 float32 roundings, and the variance loses at
/// most a factor m to cancellation, in float64 or in a device's pairs of floats. Raw: the query is
/// below 2, and what the window has beyond that is part of the relative error.
double error_of_a_cell(const Query& query) {
  const auto m = static_cast<double>(query.size());
  return (16 * kRounding32 + 4 * m * m * kRounding64) * (query.is_raw ? 1 : std::sqrt(2 * m));
}

double measure(const Query& query, std::span<const double> window) {
  return query.distance_of(cpu::exact_cost(query, query.values_of(window)));
}

}  // namespace

Screen::Screen(const Query& exact, const Selection& selection, MatchCollector& upper_bounds)
    : query(exact),
      corner(query.size() < 2 * kCorner ? 0 : kCorner),
      terms((query.size() + kMaxRows) * query.channels(), {-kUnbounded, kUnbounded, 0, 0, 0}),
      // A path has fewer than 2m cells, and its cost is rounded once at each for each channel.
      absolute_error_(error_of_a_cell(query) * std::sqrt(2 * query.values.size())),
      relative_error_(static_cast<double>(4 * query.values.size() + 16) * kRounding32),
      selection_(&selection),
      upper_bounds_(&upper_bounds) {
  const Index size = query.size();
  const Index channels = query.channels();
  std::vector<double> levels(channels);
  std::vector<double> centred = query.values;
  for (Index c = 0; c < channels; ++c) {
    const std::span own = std::span(centred).subspan(c * size, size);
    if (query.is_raw) levels[c] = std::reduce(own.begin(), own.end()) / static_cast<double>(size);
    for (double& value : own) value -= levels[c];
    centres.push_back(levels[c] * query.unit);
  }
  const double gain = query.is_raw ? 1 / magnitude_of(centred) : 1;
  scale = gain / query.unit;

  std::vector<std::vector<Term>> ranked(channels);
  for (Index place = 0; place < size * channels; ++place) {
    const auto [i, c] = std::div(place, channels);
    const auto screened = [&](const std::vector<double>& values) {
      return static_cast<float>((values[c * size + i] - levels[c]) * gain);
    };
    Term& term = terms[place];
    term.value = screened(query.values);
    term.position = static_cast<std::uint16_t>(i);
    term.channel = static_cast<std::uint16_t>(c);
    if (i < corner || i >= size - corner) continue;
    term.lower = screened(query.lower);
    term.upper = screened(query.upper);
    ranked[c].push_back(term);
  }
  for (std::vector<Term>& own : ranked) {
    std::ranges::stable_sort(own, std::greater(),
                             [](const Term& term) { return std::max(term.lower, -term.upper); });
  }
  for (std::size_t rank = 0; rank < ranked[0].size(); ++rank) {
    for (const std::vector<Term>& own : ranked) ranked_terms.push_back(own[rank]);
  }
}

float Screen::limit() const {
  constexpr double kAboveAnyCost = 0x1p125;
  const double distance =
      (upper_bounds_->threshold() / query.weight * scale + absolute_error_) * (1 + relative_error_);
  return static_cast<float>(std::min(distance * distance, kAboveAnyCost));
}

void Screen::learn(const Block& block, Hit hit) const {
  // Clamping makes a cost too low.
  if (selection_->top == Selection::kAll || hit.cost == Hit::kUnknown ||
      hit.cost > kMaxValue * kMaxValue / 2)
    return;
  const double at_most = std::sqrt(double{hit.cost}) * (1 + relative_error_) + absolute_error_;
  upper_bounds_->offer({at_most / scale * query.weight, block.windows.begin + hit.window});
}

void Screen::confirm(const Block& block, std::span<const Hit> hits, MatchCollector& matches) const {
  std::span<const double> measured;
  double distance = 0;
  for (const Hit& hit : hits) {
    if (hit.cost > limit()) continue;
    const std::span window = query.window_at(block.samples, hit.window);
    if (!std::ranges::equal(window, std::exchange(measured, window)))
      distance = measure(query, window);
    matches.offer({distance, block.windows.begin + hit.window, query.number});
  }
}

void Screen::offer_flat(const Block& block, MatchCollector& matches) const {
  const double distance = measure(query, query.window_at(block.samples, 0));
  Range offered = block.windows;
  if (selection_->top != Selection::kAll)
    offered.end =
        std::min(offered.end, offered.begin + selection_->top * (2 * selection_->exclusion + 1));
  for (Index start = offered.begin; start < offered.end && distance <= matches.threshold(); ++start)
    matches.offer({distance, start, query.number});
}

bool handle_if_flat(const ScreenGroup& group, const Block& block, MatchCollector& matches,
                    PruningCounts& pruning) {
  const Query& query = group[0]->query;
  const Index channels = query.channels();
  for (Index c = 0; c < channels; ++c) {
    for (Index place = channels + c; place < std::ssize(block.samples); place += channels) {
      if (!(std::abs(block.samples[place] - block.samples[place - channels]) <=
            query.flat[c].window))
        return false;
    }
  }
  for (const Screen* screen : group) screen->offer_flat(block, matches);
  pruning.completed += block.windows.size() * std::ssize(group);
  return true;
}

std::vector<ScreenGroup> groups_of(std::span<const Screen> screens) {
  std::map<std::tuple<Index, Index, Index>, ScreenGroup> groups;
  for (const Screen& screen : screens) {
    const Query& query = screen.query;
    // Raw values are centred and scaled for their own query.
    groups[{query.size(), query.band, query.is_raw ? query.number : 0}].push_back(&screen);
  }
  const auto members = groups | std::views::values;
  return {members.begin(), members.end()};
}

}  // namespace quadrat::dtw
