#include "mp/tuning.hpp"

#include "mp/analysis.hpp"
#include "series/generators.hpp"

namespace quadrat::mp {
namespace {

Trial::Work profile_of_walk(Index length) {
  const Problem problem(
      series_in_memory({.values = generate({.generator = Generator::walk, .length = length})},
                       "walk"),
      std::nullopt, {.window = 100});
  return [=](const Device& device) {
    Phases unused;
    PartialProfile found = compute(problem, whole_region(problem), {device}, unused);
    std::vector<double>& answer = found.of_rows.distances;
    answer.insert(answer.end(), found.of_columns.distances.begin(),
                  found.of_columns.distances.end());
    return answer;
  };
}

}  // namespace

Trial trial(const Device& device) {
  // On a CPU the shape of the kernel follows from the number of registers.
  if (!device.is_gpu()) return {};
  return {{kItems, kDiagonals, kBlocks}, profile_of_walk(3001), profile_of_walk(1 << 20)};
}

}  // namespace quadrat::mp
