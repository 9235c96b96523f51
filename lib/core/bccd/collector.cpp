#include "core/bccd/collector.hpp"

#include <mutex>

namespace quadrat::bccd {

Stability collect_stability(const Correlations& data, const std::vector<double>& resamples,
                            const Knowledge& knowledge, double threshold, const Context& context) {
  if (resamples.empty()) return {};
  const Index entries = std::ssize(data.matrix);
  const Index count = std::ssize(resamples) / entries;
  const std::vector<double> zeros(entries);
  Stability stability{zeros, zeros, zeros};
  const Context one_thread({.threads = 1});
  const Effort effort = data.size() < kManyVariables ? Effort::as_needed : Effort::light;
  std::mutex mutex;
  Progress progress(context, count);
  for_each_item(count, context.threads(), [&](int, Index number) {
    Correlations resample = data;
    std::copy_n(resamples.begin() + number * entries, entries, resample.matrix.begin());
    const Discovery found = discover(resample, knowledge, threshold, effort, one_thread);
    progress.advance(1);
    const std::scoped_lock lock(mutex);
    for (Index entry = 0; entry < entries; ++entry) {
      const auto mark = static_cast<Mark>(found.adjacency[entry]);
      stability.edge[entry] += mark != Mark::none ? 1 : 0;
      stability.arrowhead[entry] += mark == Mark::arrowhead ? 1 : 0;
      stability.tail[entry] += mark == Mark::tail ? 1 : 0;
    }
  });
  for (std::vector<double>* shares : {&stability.edge, &stability.arrowhead, &stability.tail}) {
    for (double& share : *shares) share /= static_cast<double>(count);
  }
  return stability;
}

}  // namespace quadrat::bccd
