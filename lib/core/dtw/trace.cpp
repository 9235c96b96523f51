#include "core/dtw/trace.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/threads.hpp"
#include "core/dtw/cpu/exact.hpp"
#include "core/dtw/reference.hpp"

namespace quadrat::dtw {

Trace trace_of(const Problem& problem, int threads) {
  const Query& query = problem.queries[0];
  const Index windows = problem.window_count();
  const std::vector<double> samples = problem.series.read({0, problem.series.rows});
  std::vector<double> corners(windows, std::numeric_limits<double>::quiet_NaN());
  std::vector<double> envelopes = corners;
  std::vector<double> distances = corners;
  for_each_range(windows, threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      check_cancellation();
      const std::span window = std::span(samples).subspan(i, query.size());
      if (has_gap(window) || problem.series.time.jumps_within({i, i + query.size()})) continue;
      const std::vector<double> values = query.values_of(window);
      corners[i] =
          query.distance_of(reference::corner_bound(query, values, problem.parameters.corner));
      envelopes[i] = query.distance_of(reference::envelope_bound(query, values));
      distances[i] = query.distance_of(cpu::exact_cost(query, values));
    }
  });

  return {std::move(corners), std::move(envelopes), std::move(distances)};
}

Record Trace::summary(double threshold) const {
  const auto survives = [&](Index i) {
    return i >= 0 && std::max(corners[i], envelopes[i]) <= threshold;
  };
  Index survivors = 0;
  Index groups = 0;
  for (Index i = 0; i < std::ssize(corners); ++i) {
    if (!survives(i)) continue;
    ++survivors;
    if (!survives(i - 1)) ++groups;
  }
  const Index corner_survivors =
      std::ranges::count_if(corners, [&](double bound) { return bound <= threshold; });
  return {{"corner_survivors", corner_survivors}, {"survivors", survivors}, {"groups", groups}};
}

}  // namespace quadrat::dtw
