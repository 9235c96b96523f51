#include "dtw/trace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/threads.hpp"
#include "dtw/cpu/exact.hpp"
#include "dtw/reference.hpp"

namespace quadrat::dtw {

void require_traceable(const Problem& problem) {
  constexpr Index kMostWindows = 10'000'000;
  if (problem.window_count() <= kMostWindows) return;
  throw InputError("{}: has {} windows, and --trace takes at most {}; choose fewer with --rows",
                   problem.series.name, problem.window_count(), kMostWindows);
}

void add_trace(Document& result, const Problem& problem, int threads) {
  const Query& query = problem.query;
  const Index windows = problem.window_count();
  const std::vector<double> samples = problem.series.read({0, problem.series.length});
  std::vector<double> corners(windows, std::numeric_limits<double>::quiet_NaN());
  std::vector<double> envelopes = corners;
  std::vector<double> distances = corners;
  for_each_range(windows, threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      const std::span window = std::span(samples).subspan(i, query.size());
      if (has_gap(window) || problem.series.time.jumps_within({i, i + query.size()})) continue;
      const std::vector<double> values = query.values_of(window);
      corners[i] = query.distance_of(reference::corner_bound(query, values, problem.corner));
      envelopes[i] = query.distance_of(reference::envelope_bound(query, values));
      distances[i] = query.distance_of(cpu::exact_cost(query, values));
    }
  });

  const auto survives = [&](Index i) {
    return i >= 0 && std::max(corners[i], envelopes[i]) <= problem.goal.threshold;
  };
  Index survivors = 0;
  Index groups = 0;
  for (Index i = 0; i < windows; ++i) {
    if (!survives(i)) continue;
    ++survivors;
    if (!survives(i - 1)) ++groups;
  }
  result.parameters["corner"] = problem.corner;
  const Index corner_survivors =
      std::ranges::count_if(corners, [&](double bound) { return bound <= problem.goal.threshold; });
  result.summary.update(
      {{"corner_survivors", corner_survivors}, {"survivors", survivors}, {"groups", groups}});
  result.arrays["trace_corners"] = as_vector(std::move(corners));
  result.arrays["trace_envelope"] = as_vector(std::move(envelopes));
  result.arrays["trace_distance"] = as_vector(std::move(distances));
}

}  // namespace quadrat::dtw
