#include "core/dtw/screen.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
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

Screen::Screen(const Query& exact, const Selection& selection)
    : query(exact),
      corner(query.size() < 2 * kCorner ? 0 : kCorner),
      terms(query.size() + kMaxRows, {-kUnbounded, kUnbounded, 0, 0}),
      // A path has fewer than 2m cells, and its cost is rounded once at each.
      absolute_error_(error_of_a_cell(query) * std::sqrt(2 * query.size())),
      relative_error_(static_cast<double>(4 * query.size() + 16) * kRounding32),
      selection_(selection),
      upper_bounds_(selection) {
  const Index size = query.size();
  const double level = query.is_raw ? std::reduce(query.values.begin(), query.values.end()) /
                                          static_cast<double>(size)
                                    : 0;
  std::vector<double> centred = query.values;
  for (double& value : centred) value -= level;
  const double gain = query.is_raw ? 1 / magnitude_of(centred) : 1;
  centre = level * query.unit;
  scale = gain / query.unit;

  const auto screened = [&](double value) { return static_cast<float>((value - level) * gain); };
  for (Index i = 0; i < size; ++i) {
    terms[i].value = screened(query.values[i]);
    terms[i].position = static_cast<int>(i);
    if (i < corner || i >= size - corner) continue;
    terms[i].lower = screened(query.lower[i]);
    terms[i].upper = screened(query.upper[i]);
    ranked_terms.push_back(terms[i]);
  }
  std::ranges::stable_sort(ranked_terms, std::greater(),
                           [](const Term& term) { return std::max(term.lower, -term.upper); });
}

float Screen::limit() const {
  constexpr double kAboveAnyCost = 0x1p125;
  const double distance =
      (upper_bounds_.threshold() * scale + absolute_error_) * (1 + relative_error_);
  return static_cast<float>(std::min(distance * distance, kAboveAnyCost));
}

void Screen::learn(const Block& block, Hit hit) {
  // Clamping makes a cost too low.
  if (selection_.top == Selection::kAll || hit.cost == Hit::kUnknown ||
      hit.cost > kMaxValue * kMaxValue / 2)
    return;
  const double at_most = std::sqrt(double{hit.cost}) * (1 + relative_error_) + absolute_error_;
  upper_bounds_.offer({at_most / scale, block.windows.begin + hit.window});
}

void Screen::confirm(const Block& block, std::span<const Hit> hits, MatchCollector& matches) const {
  std::span<const double> measured;
  double distance = 0;
  for (const Hit& hit : hits) {
    if (hit.cost > limit()) continue;
    const std::span window = block.samples.subspan(hit.window, query.size());
    if (!std::ranges::equal(window, std::exchange(measured, window)))
      distance = measure(query, window);
    matches.offer({distance, block.windows.begin + hit.window});
  }
}

bool Screen::handle_if_flat(const Block& block, MatchCollector& matches,
                            PruningCounts& pruning) const {
  if (!is_flat(block.samples, query.flat.window)) return false;
  const double distance = measure(query, block.samples.first(query.size()));
  Range offered = block.windows;
  if (selection_.top != Selection::kAll)
    offered.end =
        std::min(offered.end, offered.begin + selection_.top * (2 * selection_.exclusion + 1));
  for (Index start = offered.begin; start < offered.end && distance <= matches.threshold(); ++start)
    matches.offer({distance, start});
  pruning.completed += block.windows.size();
  return true;
}

}  // namespace quadrat::dtw
