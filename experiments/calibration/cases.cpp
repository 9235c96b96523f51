// Prints the features of the pairs in simulated models, with what is true of each, for
// scripts/fit_calibration.py. Usage: calibration_cases FIRST_SEED END_SEED

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>
#include <string>

#include "core/bccd/search/features.hpp"

namespace quadrat::bccd {
namespace {

double log_uniform(double low, double high, Random& random) {
  return low * std::pow(high / low, random.uniform());
}

/// The kinds of weight range from mostly undetectable to nearly deterministic.
double draw_weight(std::size_t kind, double scale, Random& random) {
  const double sign = random.uniform() < 0.5 ? -1 : 1;
  const double size = 0.3 + 0.7 * random.uniform();
  switch (kind) {
    case 0:
      return sign * size;
    case 1:
      return sign * size * scale;
    case 2:
      return size * scale;
    case 3:
      return 0.6 * scale * random.normal();
    default:
      return 0.5 * scale * sign * random.exponential();
  }
}

/// The variables are in causal order.
struct Model {
  explicit Model(Random& random) : dag(0) {
    // A small model has few pairs, so most models are small.
    const auto observed =
        static_cast<Index>(log_uniform(3, random.uniform() < 0.75 ? 9 : 70, random));
    // The hidden variables are either pure common causes, or any of the variables.
    const bool has_confounders = random.uniform() < 0.35;
    const double hidden_share =
        !has_confounders && random.uniform() < 0.25 ? 0 : 0.4 * random.uniform();
    const Index size = std::llround(static_cast<double>(observed) / (1 - hidden_share));
    const auto confounders = static_cast<Variable>(has_confounders ? size - observed : 0);
    dag = MixedGraph(size);
    draw_edges(confounders, random);
    columns.resize(size - confounders);
    std::iota(columns.begin(), columns.end(), confounders);
    for (Variable hidden = 0; hidden < confounders; ++hidden) {
      random.shuffle(columns);
      for (const Variable x : std::span(columns).first(random.uniform() < 0.75 ? 2 : 3))
        dag.set({hidden, x}, EdgeType::forward);
    }
    random.shuffle(columns);
    columns.resize(observed);

    const std::size_t kind = random.below(5);
    const double scale = log_uniform(0.25, 1.6, random);
    for (Variable x = 0; x < size; ++x) {
      deviations.push_back(kind == 0 ? 1 : log_uniform(0.6, 1.4, random));
      std::ranges::generate(weights.emplace_back(dag[x].parents.size()),
                            [&] { return draw_weight(kind, scale, random); });
    }
  }

  void draw_edges(Variable first, Random& random) {
    const auto others = static_cast<double>(dag.size() - first - 1);
    const double wanted_degree = 0.5 + 4.7 * std::sqrt(random.uniform());
    const double degree = std::min(wanted_degree, (0.2 + 0.5 * random.uniform()) * others);
    const bool has_hubs = random.uniform() < 0.3;
    const auto pull = [&](Variable parent) {
      return 0.5 + static_cast<double>(dag[parent].children.size());
    };
    for (Variable x = first; x < dag.size(); ++x) {
      double total_pull = 0;
      for (Variable parent = first; parent < x; ++parent) total_pull += pull(parent);
      for (Variable parent = first; parent < x; ++parent) {
        const double chance = has_hubs ? degree / 2 * pull(parent) / total_pull : degree / others;
        if (random.uniform() < chance) dag.set({parent, x}, EdgeType::forward);
      }
    }
  }

  [[nodiscard]] Table sample(Index rows, Random& random) const {
    Table table{.columns = std::ssize(columns)};
    std::vector<double> values(dag.size());
    for (Index row = 0; row < rows; ++row) {
      for (Variable x = 0; x < dag.size(); ++x) {
        values[x] = deviations[x] * random.normal();
        for (std::size_t k = 0; k < weights[x].size(); ++k)
          values[x] += weights[x][k] * values[dag[x].parents[k]];
      }
      for (const Variable x : columns) table.values.push_back(values[x]);
    }
    return table;
  }

  [[nodiscard]] bool causes(Pair pair) const {
    Walk walk(dag.size());
    walk.descendants(dag, columns[pair.a]);
    return walk.contains(columns[pair.b]);
  }

  /// Returns whether hidden variables alone join the two in the moral graph of their ancestors.
  [[nodiscard]] bool are_inseparable(Pair pair) const {
    const Variable a = columns[pair.a];
    const Variable b = columns[pair.b];
    Walk above_a(dag.size());
    Walk above_b(dag.size());
    above_a.ancestors(dag, a);
    above_b.ancestors(dag, b);
    Walk path(dag.size());
    path.from(a, [&](Variable at) {
      if (at != a && std::ranges::find(columns, at) != columns.end()) return;
      for (const Variable parent : dag[at].parents) path.visit(parent);
      for (const Variable child : dag[at].children) {
        if (!above_a.contains(child) && !above_b.contains(child)) continue;
        path.visit(child);
        for (const Variable parent : dag[child].parents) path.visit(parent);
      }
    });
    return path.contains(b);
  }

  MixedGraph dag;
  std::vector<std::vector<double>> weights;
  std::vector<double> deviations;
  /// These are the observed variables.
  Variables columns;
};

void print_cases(std::uint64_t seed) {
  Random random(seed);
  const Model model(random);
  const Index rows = std::llround(log_uniform(50, 20'000, random));
  const Context context({.threads = 1});
  const Correlations data =
      correlations_of(table_in_memory(model.sample(rows, random), "a model"), context);
  const Effort effort = random.uniform() < 0.1 ? Effort::light : Effort::as_needed;
  const Posterior posterior = draw_posterior(data, Constraints(data.size()), effort, context);
  const Features features(posterior);
  Matrix scratch;
  for (Index place = 0; place < std::ssize(posterior.of_pairs); ++place) {
    const auto [a, b] = posterior.plausible.pairs[place];
    const EdgeFeatures edge = features.of_edge(place, scratch);
    fmt::print("edge {:d} {:.5g}\n", model.are_inseparable({a, b}), fmt::join(edge, " "));
    // The marks of unlikely edges are never shown.
    if (posterior.share(posterior.of_pairs[place].are_joined) < 0.5) continue;
    for (const Pair pair : {Pair{a, b}, Pair{b, a}})
      fmt::print("cause {:d} {:.5g}\n", model.causes(pair),
                 fmt::join(features.of_cause(pair, edge), " "));
  }
}

}  // namespace
}  // namespace quadrat::bccd

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::invalid_argument("give the first seed and the end of the seeds");
    for (auto seed = std::stoull(argv[1]); seed < std::stoull(argv[2]); ++seed)
      quadrat::bccd::print_cases(seed);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
