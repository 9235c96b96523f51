#include "bccd/tuning.hpp"

#include <algorithm>

#include "bccd/analysis.hpp"
#include "series/generators.hpp"

namespace quadrat::bccd {
namespace {

Trial::Work edges_of_sparse_model(Index variables, int threads) {
  constexpr Index kSamples = 2000;
  const TableSource table = table_in_memory(
      {generate(
           {.generator = Generator::linear_gaussian, .length = kSamples, .variables = variables}),
       variables},
      "sparse");
  return [problem = read_problem(table, {}, threads)](const Device& device) {
    Phases unused;
    return search(problem, {device}, unused).no_edge;
  };
}

}  // namespace

Trial trial(const Device& device) {
  const Trial::Work check = edges_of_sparse_model(7, 1);
  if (device.is_gpu())
    return {{kItems, kOpenClTile}, check, edges_of_sparse_model(300, device.threads)};
  if (device.kind == Device::Kind::opencl) return {{kItems}, check, edges_of_sparse_model(20, 1)};
  return {{kCpuTile}, check, edges_of_sparse_model(150, device.threads)};
}

}  // namespace quadrat::bccd
