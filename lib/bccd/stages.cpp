#include "bccd/stages.hpp"

#include <utility>

#include "base/options.hpp"

namespace quadrat::bccd {

void ScoringStage::declare_options(Options& options) {
  options.argument("FILE", file_, help_for_input("A table with a column for each variable"));
  declare(options, parameters_);
  declare(options, table_);
  declare_dropping(options, table_);
  declare(options, device_);
  declare(options, execution_);
}

TableSource ScoringStage::open(Run& run) const {
  // The order of the rows does not matter here, so their times are only kept from being a variable.
  TableOptions options = table_;
  if (!options.time_column.empty() && !options.has_no_time() && options.columns.empty())
    options.dropped.push_back(options.time_column);
  options.time_column = "none";
  return run.open_table(file_, options);
}

Document ScoringStage::execute(Run& run, const TableSource& table) {
  // Unless the graph turns out to be dense, scoring is too small a part to repay a GPU's start-up.
  execution_.device = run.choose_device(device_, 0);
  run.phases().enter("compute");
  const Stopwatch watch;
  Problem problem = read_problem(table, parameters_, execution_.device.threads);
  run.add_facts({{"seconds_in_correlations", watch.seconds()}});
  Scores scores = search(problem, execution_, run.phases());
  run.add_facts(scores.effort);
  return scores_document(std::move(problem), std::move(scores));
}

void InferenceStage::declare_options(Options& options) {
  declare(options, knowledge_);
  exports_.declare_options(options);
}

void InferenceStage::finish(Run& run, Document scores) const {
  run.phases().enter("compute");
  const Stopwatch watch;
  Document result = result_document(std::move(scores), known_);
  run.add_facts({{"seconds_in_inference", watch.seconds()}});
  run.phases().enter("write");
  exports_.write(result);
  run.finish(std::move(result), present);
}

}  // namespace quadrat::bccd
