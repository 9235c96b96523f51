#include "core/bccd/analysis.hpp"

#include <utility>

#include "core/bccd/designs/published.hpp"

namespace quadrat::bccd {

Result analyse(const Data& data, const Parameters& parameters, Context& context) {
  const CancellationScope scope(&context.stop);
  // This refuses a slip before any work.
  knowledge_of(parameters, data.table.names, parameters.is_published());
  PartialResult scores = compute(Problem(data, parameters, context), context);
  return finish(std::move(scores), parameters, context);
}

PartialResult compute(Problem problem, Context& context) {
  if (problem.parameters.is_published()) {
    // Unless the graph turns out to be dense, scoring is too small a part to repay a GPU's
    // start-up.
    return context.on_device(0, [&] { return designs::score_sets(problem, context); });
  }
  const CancellationScope scope(&context.stop);
  context.phases.enter("compute");
  const Stopwatch watch;
  const double threshold = problem.parameters.threshold;
  Discovery found = discover(problem.data, {}, threshold, Effort::as_needed, context);
  PartialResult scores{.parameters = problem.describe(),
                       .statements = statements_of(found, threshold)};
  scores.data = std::move(problem.data);
  scores.no_edge = std::move(found.no_edge);
  scores.adjacency = std::move(found.adjacency);
  scores.resamples = std::move(problem.resamples);
  context.statistics["seconds_in_search"] = watch.seconds();
  return scores;
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const auto variables = static_cast<double>(size.columns);
  const double cells = static_cast<double>(size.rows) * variables;
  if (!parameters.is_published()) {
    const auto resamples = static_cast<double>(parameters.bootstrap);
    const double seconds = 3e-3 * variables + 1e-7 * cells + 8e-4 * variables * resamples +
                           kSecondsPerProduct * cells * variables * (1 + resamples);
    return {seconds, 10 * seconds,
            3e8 + 50 * cells + (200 + 24 * resamples) * variables * variables};
  }
  const double sets = (200 + variables) * variables * static_cast<double>(parameters.repeat);
  const double correlations = 1e-9 * cells * variables;
  const double plain = 3e-4 * sets + correlations;
  return {parameters.chosen_design() == Design::published ? 3e-6 * sets + correlations : plain,
          plain, 3e8 + 400 * variables * variables};
}

}  // namespace quadrat::bccd
