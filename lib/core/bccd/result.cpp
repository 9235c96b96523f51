#include "core/bccd/result.hpp"

#include <algorithm>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/bccd/designs/published.hpp"
#include "core/bccd/search/contradictions.hpp"

namespace quadrat::bccd {
namespace {

Index count_edges(const std::vector<Index>& adjacency) {
  return (std::ssize(adjacency) - std::ranges::count(adjacency, 0)) / 2;
}

/// Takes the matrices out of the scores.
Discovery graph_in(PartialResult& scores, int threads) {
  Discovery found{scores.data.size(), std::move(scores.adjacency), std::move(scores.no_edge),
                  large_vector(std::ssize(scores.data.matrix), 0.0, threads)};
  for (const auto& [statement, probability, set] : scores.statements) {
    double& cell = found.causes[found.place_of({statement.a, statement.b})];
    if (statement.kind == Kind::cause) cell = probability;
    if (statement.kind == Kind::not_cause) cell = -probability;
  }
  return found;
}

bool is_overruled(const Statement& statement, const Discovery& graph) {
  const Mark at_a = graph.mark({statement.b, statement.a});
  if (statement.kind == Kind::no_edge) return at_a != Mark::none;
  return at_a == (statement.kind == Kind::cause ? Mark::arrowhead : Mark::tail);
}

Result finish_default(PartialResult scores, const Knowledge& knowledge, const Context& context) {
  const double threshold = scores.parameters.at("threshold");
  Discovery graph = graph_in(scores, context.threads());
  CheckedKnowledge checked;
  if (!knowledge.empty()) {
    checked = check_against(graph, knowledge, scores.data.names);
    // The data's own graph stands if all the knowledge was set aside.
    if (std::ranges::count(checked.accepted, 1) > 0 || !knowledge.forbidden.empty() ||
        !knowledge.required.empty())
      graph = discover(scores.data, checked.for_search, threshold, Effort::as_needed, context);
  }
  for (const ScoredStatement& item : scores.statements)
    checked.accepted.push_back(is_overruled(item.statement, graph) ? 0 : 1);
  const std::vector<double> resamples = std::move(scores.resamples);
  scores.no_edge = std::move(graph.no_edge);
  scores.adjacency = std::move(graph.adjacency);

  Result result = with_knowledge_first(std::move(scores), knowledge.statements);
  result.stability =
      collect_stability(result.scores.data, resamples, checked.for_search, threshold, context);
  result.accepted = std::move(checked.accepted);
  result.causes = std::move(graph.causes);
  result.adjacency = std::exchange(result.scores.adjacency, {});
  result.contradicted = std::move(checked.contradicted);
  result.summary["rejected"] = std::ranges::count(result.accepted, 0);
  if (!result.contradicted.empty()) {
    std::vector<std::string> items(result.contradicted.size());
    std::ranges::transform(result.contradicted, items.begin(), excerpt);
    context.note("the data contradict this knowledge: {}", short_list(items));
  }
  return result;
}

}  // namespace

Record PartialResult::summary() const {
  const double threshold = parameters.at("threshold");
  const auto is_edge = [&](double probability) { return probability <= threshold; };
  Record record = {{"variables", data.size()}, {"samples", data.samples}};
  if (!is_published()) record["effective_samples"] = std::llround(data.usual_effective_samples());
  record["dropped_rows"] = data.dropped_rows;
  record["edge_count"] =
      is_published() ? std::ranges::count_if(no_edge, is_edge) / 2 : count_edges(adjacency);
  for (int size = 2; size <= kMaxSetSize && is_published(); ++size)
    record[fmt::format("sets_of_{}", size)] = sets[size];
  record["statements"] = std::ssize(statements);
  return record;
}

bool PartialResult::is_published() const {
  return from_record<Parameters>(parameters).is_published();
}

std::vector<ScoredStatement> statements_of(const Discovery& found, double threshold) {
  std::vector<ScoredStatement> statements;
  for (Variable a = 0; a < found.variables; ++a) {
    for (Variable b = 0; b < found.variables; ++b) {
      const double causes = found.causes[found.place_of({a, b})];
      const double no_edge = found.no_edge[found.place_of({a, b})];
      if (causes != 0)
        statements.push_back(
            {{causes > 0 ? Kind::cause : Kind::not_cause, a, b}, std::abs(causes)});
      if (a < b && threshold < no_edge && no_edge < 1 && found.mark({a, b}) == Mark::none)
        statements.push_back({{Kind::no_edge, a, b}, no_edge});
    }
  }
  rank(statements);
  return statements;
}

Result with_knowledge_first(PartialResult scores, const std::vector<Statement>& knowledge) {
  scores.statements.insert(scores.statements.begin(), knowledge.size(), {});
  for (std::size_t i = 0; i < knowledge.size(); ++i) scores.statements[i] = {knowledge[i], 1};
  Result result{scores.parameters, scores.summary(), std::move(scores)};
  result.parameters["knowledge"] = std::ssize(knowledge);
  return result;
}

Result finish(PartialResult scores, const Parameters& given, Context& context) {
  const CancellationScope scope(&context.stop);
  context.phases.enter("compute");
  const Stopwatch watch;
  const bool is_published = scores.is_published();
  const Knowledge knowledge = knowledge_of(given, scores.data.names, is_published);
  Result result = is_published ? designs::infer(std::move(scores), knowledge.statements)
                               : finish_default(std::move(scores), knowledge, context);
  result.parameters.update(to_record(given, kFinish));
  context.statistics["seconds_in_inference"] = watch.seconds();
  if (from_record<Parameters>(result.parameters).design == Design::no_log)
    context.note("the design without logarithms is only for timing, and its graph is wrong");
  return result;
}

}  // namespace quadrat::bccd
