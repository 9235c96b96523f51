#include "core/rqa/tuning.hpp"

#include <cmath>

#include "core/rqa/analysis.hpp"
#include "core/series/generators.hpp"

namespace quadrat::rqa {
namespace {

TuningProblem::Work histograms_of_weather(Index length) {
  const Trajectories vectors{
      {generate({.generator = Generator::weather, .length = length}), {5, 3}}};
  const Problem problem(vectors, {.radius = 5.2, .image = 0, .prune = false});
  return [=](const Device& device) {
    Context context = Context::on(device);
    const Histograms found = analyse(problem, {}, context).lines.histograms;
    std::vector<double> answer;
    for (const Histogram* histogram : {&found.diagonal, &found.vertical, &found.white}) {
      for (const auto [bin, count] : histogram->bins())
        answer.insert(answer.end(), {static_cast<double>(bin), static_cast<double>(count)});
    }
    return answer;
  };
}

}  // namespace

TuningProblem tuning_problem(const Device& device) {
  const TuningProblem::Work check = histograms_of_weather(2003);
  if (device.is_gpu()) {
    return {{kItemRows, kItemWords, kGroupTracks, kQueues, kOpenClTile},
            check,
            histograms_of_weather(1 << 19)};
  }
  if (device.kind == Device::Kind::opencl)
    return {{kItemWords}, check, histograms_of_weather(1 << 13)};
  return {
      {kCpuTile}, check, histograms_of_weather(std::llround(32768 * std::sqrt(device.threads)))};
}

}  // namespace quadrat::rqa
