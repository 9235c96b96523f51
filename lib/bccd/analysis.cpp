#include "bccd/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/progress.hpp"
#include "base/threads.hpp"
#include "bccd/cpu/engine.hpp"
#include "bccd/designs/per_structure.hpp"
#include "bccd/opencl/engine.hpp"
#include "bccd/reference.hpp"
#include "bccd/sets.hpp"
#include "bccd/tuning.hpp"
#include "device/method.hpp"

namespace quadrat::bccd {
namespace {

/// Keeps a batch's probabilities in a core's cache.
constexpr Index kUsualCpuTile = 512;
constexpr Index kUsualOpenClTile = Index{1} << 15;
/// One's kernel runs while another's results are copied, and a third's are joined.
constexpr int kMostFeeders = 3;

Method<Engine> choose_method(const Bge& bge, const Parameters& parameters, const Device& device) {
  if (parameters.design != Design::tuned)
    return {kUsualCpuTile, 1, [&] { return designs::make_per_structure(bge, parameters, device); }};
  if (device.kind == Device::Kind::reference)
    return {kUsualCpuTile, 1, [&] { return reference::make_engine(bge); }};
  if (device.kind == Device::Kind::cpu)
    return {device.setting(kCpuTile, kUsualCpuTile), device.threads,
            [&] { return cpu::make_engine(bge, BayesFactors(bge)); }};
  return {device.setting(kOpenClTile, kUsualOpenClTile), device.feeders(kMostFeeders),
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

Supported by_column(Supported item, const std::vector<Variable>& columns) {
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
               const std::vector<std::unique_ptr<Engine>>& engines, Evidence& evidence) {
  const Range all{0, std::ssize(sets) * repeat};
  const Index batches = ceil_div(all.size(), tile);
  const Index workers = std::clamp<Index>(batches, 1, std::ssize(engines));
  std::vector<std::vector<VariableSet>> taken(workers);
  std::vector<std::span<const double>> found(workers);
  Progress progress(all.size());
  const auto score = [&](int worker, Index batch) {
    taken[worker].clear();
    for (Index i = batch * tile; i < std::min((batch + 1) * tile, all.end); ++i)
      taken[worker].push_back(sets[i / repeat]);
    found[worker] = engines[worker]->score(size, taken[worker]);
  };
  work_and_join_in_order(batches, static_cast<int>(workers), score, [&](int worker, Index) {
    evidence.add(size, taken[worker], found[worker]);
    progress.advance(std::ssize(taken[worker]));
  });
}

}  // namespace

Scores search(const Problem& problem, const Execution& execution, Phases& phases) {
  phases.enter("compute");
  const std::vector<Variable> columns = canonical_order(problem.data);
  const Bge bge = score_of(problem, columns);

  phases.enter("setup");
  const Method<Engine> method = choose_method(bge, problem.parameters, execution.device);
  std::vector<std::unique_ptr<Engine>> engines(method.workers);
  std::ranges::generate(engines, method.make_engine);

  phases.enter("compute");
  const Stopwatch watch;
  const Index variables = bge.variables;
  Evidence evidence(variables, problem.parameters.threshold);
  Scores scores;
  for (int size = 2; size <= std::min(problem.parameters.max_size, variables); ++size) {
    const std::vector<VariableSet> sets = sets_to_score(evidence, size);
    scores.sets[size] = std::ssize(sets);
    score_all(size, sets, size == kLargestSet ? execution.repeat : 1,
              execution.tile.value_or(method.tile), engines, evidence);
  }

  scores.statements = evidence.take_ranked();
  for (Supported& item : scores.statements) item = by_column(item, columns);
  scores.no_edge.assign(variables * variables, 1);
  for (Index x = 0; x < variables; ++x) {
    for (Index y = x + 1; y < variables; ++y) {
      scores.no_edge[columns[x] * variables + columns[y]] = evidence.no_edge(x, y);
      scores.no_edge[columns[y] * variables + columns[x]] = evidence.no_edge(x, y);
    }
  }
  for (const auto& engine : engines) add_numbers(scores.effort, engine->effort());
  scores.effort["seconds_in_search"] = watch.seconds();
  return scores;
}

}  // namespace quadrat::bccd
