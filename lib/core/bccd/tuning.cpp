#include "core/bccd/tuning.hpp"

#include "core/bccd/analysis.hpp"
#include "core/series/generators.hpp"

namespace quadrat::bccd {
namespace {

TuningProblem::Work edges_of_sparse_model(Index variables, int threads) {
  constexpr Index kSamples = 2000;
  const TableView table = table_in_memory(
      {generate(
           {.generator = Generator::linear_gaussian, .length = kSamples, .variables = variables}),
       variables},
      "sparse");
  Context setup;
  setup.request.threads = threads;
  return [problem = Problem({table}, {.design = Design::published}, setup)](const Device& device) {
    Context context = Context::on(device);
    return compute(problem, context).no_edge;
  };
}

}  // namespace

TuningProblem tuning_problem(const Device& device) {
  const TuningProblem::Work check = edges_of_sparse_model(7, 1);
  if (device.is_gpu())
    return {{kItems, kOpenClTile}, check, edges_of_sparse_model(300, device.threads)};
  if (device.kind == Device::Kind::opencl) return {{kItems}, check, edges_of_sparse_model(20, 1)};
  return {{kCpuTile}, check, edges_of_sparse_model(150, device.threads)};
}

}  // namespace quadrat::bccd
