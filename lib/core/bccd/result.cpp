#include "core/bccd/result.hpp"

#include <algorithm>

#include "core/bccd/inference.hpp"

namespace quadrat::bccd {
namespace {

std::vector<Index> marks_of(const std::vector<double>& no_edge, double threshold,
                            const std::vector<double>& causes, Index variables) {
  std::vector<Index> marks(no_edge.size());
  for (Index i = 0; i < variables; ++i) {
    for (Index j = 0; j < variables; ++j) {
      if (no_edge[i * variables + j] > threshold) continue;
      Mark mark = Mark::circle;
      if (causes[j * variables + i] > 0) mark = Mark::tail;
      if (causes[j * variables + i] < 0) mark = Mark::arrowhead;
      marks[i * variables + j] = static_cast<Index>(mark);
    }
  }
  return marks;
}

}  // namespace

Record PartialResult::summary() const {
  const double threshold = parameters.at("threshold");
  const auto is_edge = [&](double probability) { return probability <= threshold; };
  Record record = {{"variables", data.size()},
                   {"samples", data.samples},
                   {"dropped_rows", data.dropped_rows},
                   {"edge_count", std::ranges::count_if(no_edge, is_edge) / 2}};
  for (int size = 2; size <= kMaxSetSize; ++size)
    record[fmt::format("sets_of_{}", size)] = sets[size];
  record["statements"] = std::ssize(statements);
  return record;
}

Result infer(PartialResult scores, const std::vector<Statement>& knowledge) {
  scores.statements.insert(scores.statements.begin(), knowledge.size(), {});
  for (std::size_t i = 0; i < knowledge.size(); ++i) scores.statements[i] = {knowledge[i], 1};
  Result result{scores.parameters, scores.summary()};
  Inference inference(scores.data.size());
  for (const ScoredStatement& item : scores.statements) {
    check_cancellation();
    result.accepted.push_back(inference.accept(item.statement, item.probability) ? 1 : 0);
  }
  result.parameters["knowledge"] = std::ssize(knowledge);
  result.summary["rejected"] = std::ranges::count(result.accepted, 0);
  result.causes = inference.matrix();
  result.adjacency = marks_of(scores.no_edge, scores.parameters.at("threshold"), result.causes,
                              scores.data.size());
  result.scores = std::move(scores);
  return result;
}

Result finish(PartialResult scores, const Parameters& given, Context& context) {
  context.phases.enter("compute");
  const Stopwatch watch;
  const std::vector<Statement> knowledge = knowledge_of(given, scores.data.names);
  Result result = infer(std::move(scores), knowledge);
  result.parameters.update(to_record(given, kFinish));
  context.statistics["seconds_in_inference"] = watch.seconds();
  if (from_record<Parameters>(result.parameters).design == Design::no_log)
    context.note("the design without logarithms is for timing alone: its graph is wrong");
  return result;
}

}  // namespace quadrat::bccd
