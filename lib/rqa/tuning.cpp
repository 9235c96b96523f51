#include "rqa/tuning.hpp"

#include <cmath>

#include "rqa/analysis.hpp"
#include "series/generators.hpp"

namespace quadrat::rqa {
namespace {

Trial::Work histograms_of_weather(Index length) {
  const Trajectories vectors{
      {generate({.generator = Generator::weather, .length = length}), {5, 3}}};
  const MatrixParameters matrix = matrix_parameters(vectors, {.radius = 5.2});
  return [=](const Device& device) {
    Phases unused;
    const Histograms found =
        detect_lines(vectors, matrix, {}, {.image = 0}, {device}, unused).close({}).histograms;
    std::vector<double> answer;
    for (const Histogram* histogram : {&found.diagonal, &found.vertical, &found.white}) {
      for (const auto [bin, count] : histogram->bins())
        answer.insert(answer.end(), {static_cast<double>(bin), static_cast<double>(count)});
    }
    return answer;
  };
}

}  // namespace

Trial trial(const Device& device) {
  const Trial::Work check = histograms_of_weather(2003);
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
