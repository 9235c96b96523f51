#include "core/bccd/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/threads.hpp"
#include "core/bccd/collector.hpp"
#include "core/bccd/designs/per_structure.hpp"
#include "core/bccd/engine.hpp"
#include "core/bccd/inference.hpp"
#include "core/bccd/reference.hpp"
#include "core/bccd/tuning.hpp"
#include "core/device/context.hpp"
#include "core/device/method.hpp"

namespace quadrat::bccd {
namespace {

/// Keeps a batch's probabilities in a core's cache.
constexpr Index kDefaultCpuTile = 512;
constexpr Index kDefaultOpenClTile = Index{1} << 15;
/// One's kernel runs while another's results are copied, and a third's are joined.
constexpr int kMaxHostThreads = 3;

Method<Engine> choose_method(const Bge& bge, const Parameters& parameters, const Device& device) {
  if (parameters.design != Design::tuned)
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

/// The columns by how strongly they correlate with the others, which their order and their scale
/// cannot change, and then by name.
std::vector<Variable> canonical_order(const Correlations& data) {
  std::vector<Index> strengths(data.size());
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < data.size(); ++j)
      strengths[i] += std::llround(std::abs(data.at(i, j)) * 0x1p24);
  }
  std::vector<Variable> order(data.size());
  std::iota(order.begin(), order.end(), Variable{0});
  std::ranges::sort(order, {}, [&](Variable i) { return std::tie(strengths[i], data.names[i]); });
  return order;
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

PartialResult search(const Problem& problem, Context& context) {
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
  for (int size = 2; size <= std::min(problem.parameters.max_size, variables); ++size) {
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

}  // namespace

Result analyse(const Data& data, const Parameters& parameters, Context& context) {
  const CancellationScope scope(&context.stop);
  knowledge_of(parameters, data.table.names);  // refuses a slip before any work
  PartialResult scores = compute(Problem(data, parameters, context), context);
  return finish(std::move(scores), parameters, context);
}

PartialResult compute(const Problem& problem, Context& context) {
  // Unless the graph turns out to be dense, scoring is too small a part to repay a GPU's start-up.
  return context.on_device(0, [&] { return search(problem, context); });
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const auto variables = static_cast<double>(size.columns);
  const double sets = (200 + variables) * variables * static_cast<double>(parameters.repeat);
  const double correlations = 1e-9 * static_cast<double>(size.rows) * variables * variables;
  const double plain = 3e-4 * sets + correlations;
  return {parameters.design == Design::tuned ? 3e-6 * sets + correlations : plain, plain,
          3e8 + 400 * variables * variables};
}

}  // namespace quadrat::bccd
