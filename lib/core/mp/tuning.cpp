#include "core/mp/tuning.hpp"

#include "core/mp/analysis.hpp"
#include "core/series/generators.hpp"

namespace quadrat::mp {
namespace {

TuningProblem::Work profile_of_walk(Index length) {
  const Data walk{
      table_in_memory({generate({.generator = Generator::walk, .length = length})}, "walk")};
  return [=](const Device& device) {
    Context context = Context::on(device);
    Result found = analyse(walk, {.window = 100, .top = 0}, context);
    std::ranges::copy(found.left.distances, std::back_inserter(found.right.distances));
    return found.right.distances;
  };
}

}  // namespace

TuningProblem tuning_problem(const Device& device) {
  // On a CPU the shape of the kernel follows from the number of registers.
  if (!device.is_gpu()) return {};
  return {{kItems, kDiagonals, kBlocks}, profile_of_walk(3001), profile_of_walk(1 << 20)};
}

}  // namespace quadrat::mp
