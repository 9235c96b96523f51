#include "core/bccd/designs/published.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/threads.hpp"
#include "core/bccd/designs/collector.hpp"
#include "core/bccd/designs/engine.hpp"
#include "core/bccd/designs/per_structure.hpp"
#include "core/bccd/designs/reference.hpp"
#include "core/bccd/inference.hpp"
#include "core/bccd/tuning.hpp"
#include "core/device/method.hpp"

namespace quadrat::bccd {
namespace {

/// Keeps a batch's probabilities in a core's cache.
constexpr Index kDefaultCpuTile = 512;
constexpr Index kDefaultOpenClTile = Index{1} << 15;
/// One's kernel runs while another's results are copied, and a third's are joined.
constexpr int kMaxHostThreads = 3;

Method<Engine> choose_method(const Bge& bge, const Parameters& parameters, const Device& device) {
  if (parameters.design != Design::published)
    return {kDefaultCpuTile, 1,
            [&] { return designs::make_per_structure(bge, parameters, device); }};
  if (device.kind == Device::Kind::reference)
    return {kDefaultCpuTile, 1, [&] { return reference::make_engine(bge); }};
  if (device.kind == Device::Kind::cpu)
    return {device.setting(kCpuTile, kDefaultCpuTile), device.threads,
            [&] { return cpu::make_engine(bge, BayesFactors(bge)); }};
  return {device.setting(kOpenClTile, kDefaultOpenClTile), device.host_threads(kMaxHostThreads),
          [&] { return opencl::make_engine(bge, BayesFactors(bge), device); }};
}

ScoredStatement by_column(ScoredStatement item, const std::vector<Variable>& columns) {
  Statement& statement = item.statement = item.statement.about(columns);
  if (statement.kind == Kind::cause_or && statement.c < statement.b)
    std::swap(statement.b, statement.c);
  if (statement.kind == Kind::no_edge && statement.b < statement.a)
    std::swap(statement.a, statement.b);
  const std::span members(item.set.begin(), std::ranges::find(item.set, kNone));
  for (Variable& member : members) member = columns[member];
  std::ranges::partial_sort(members, members.end());
  return item;
}

void score_all(int size, const std::vector<VariableSet>& sets, Index repeat, Index tile,
               const std::vector<std::unique_ptr<Engine>>& engines, StatementCollector& collector,
               const Context& context) {
  const Range all{0, std::ssize(sets) * repeat};
  const Index batches = ceil_div(all.size(), tile);
  const Index workers = std::clamp<Index>(batches, 1, std::ssize(engines));
  std::vector<std::vector<VariableSet>> taken(workers);
  std::vector<std::span<const double>> found(workers);
  Progress progress(context, all.size());
  const auto score = [&](int worker, Index batch) {
    taken[worker].clear();
    for (Index i = batch * tile; i < std::min((batch + 1) * tile, all.end); ++i)
      taken[worker].push_back(sets[i / repeat]);
    found[worker] = engines[worker]->score(size, taken[worker]);
  };
  work_and_join_in_order(batches, static_cast<int>(workers), score, [&](int worker, Index) {
    collector.add(size, taken[worker], found[worker]);
    progress.advance(std::ssize(taken[worker]));
  });
}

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

Prior prior_of(const Problem& problem) {
  return {.alpha_w = problem.parameters.alpha_w.value_or(0),
          .scale = problem.parameters.prior_scale};
}

Bge score_of(const Problem& problem, std::span<const Variable> order) {
  const Correlations& data = problem.data;
  const auto column = [&](Index place) { return order.empty() ? place : order[place]; };
  std::vector<double> scatter;
  scatter.reserve(data.matrix.size());
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < data.size(); ++j)
      scatter.push_back(static_cast<double>(data.samples) * data.at(column(i), column(j)));
  }
  return {data.samples, std::vector<double>(data.size()), std::move(scatter), prior_of(problem)};
}

PartialResult designs::score_sets(const Problem& problem, Context& context) {
  context.phases.enter("compute");
  const std::vector<Variable> columns = canonical_order(problem.data);
  const Bge bge = score_of(problem, columns);

  context.phases.enter("setup");
  const Method<Engine> method = choose_method(bge, problem.parameters, context.device);
  std::vector<std::unique_ptr<Engine>> engines(method.workers);
  std::ranges::generate(engines, method.make_engine);

  context.phases.enter("compute");
  const Stopwatch watch;
  const Index variables = bge.variables;
  StatementCollector collector(variables, problem.parameters.threshold);
  PartialResult scores{problem.describe(), problem.data};
  for (int size = 2; size <= std::min(*problem.parameters.max_size, variables); ++size) {
    const std::vector<VariableSet> sets = sets_to_score(collector, size);
    scores.sets[size] = std::ssize(sets);
    score_all(size, sets, size == kMaxSetSize ? problem.parameters.repeat : 1,
              problem.parameters.tile.value_or(method.tile), engines, collector, context);
  }

  scores.statements = collector.take_ranked();
  for (ScoredStatement& item : scores.statements) item = by_column(item, columns);
  scores.no_edge.assign(variables * variables, 1);
  for (Index x = 0; x < variables; ++x) {
    for (Index y = x + 1; y < variables; ++y) {
      scores.no_edge[columns[x] * variables + columns[y]] = collector.no_edge(x, y);
      scores.no_edge[columns[y] * variables + columns[x]] = collector.no_edge(x, y);
    }
  }
  for (const auto& engine : engines) add_numbers(context.statistics, engine->statistics());
  context.statistics["seconds_in_search"] = watch.seconds();
  return scores;
}

Result designs::infer(PartialResult scores, const std::vector<Statement>& knowledge) {
  Result result = with_knowledge_first(std::move(scores), knowledge);
  const Index variables = result.scores.data.size();
  Inference inference(variables);
  for (const ScoredStatement& item : result.scores.statements) {
    check_cancellation();
    result.accepted.push_back(inference.accept(item.statement, item.probability) ? 1 : 0);
  }
  result.summary["rejected"] = std::ranges::count(result.accepted, 0);
  result.causes = inference.matrix();
  result.adjacency =
      marks_of(result.scores.no_edge, result.parameters.at("threshold"), result.causes, variables);
  return result;
}

}  // namespace quadrat::bccd
