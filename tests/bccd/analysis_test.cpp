#include <bit>
#include <numeric>
#include <set>

#include "bccd/support.hpp"
#include "core/bccd/analysis.hpp"
#include "core/bccd/designs/collector.hpp"
#include "core/bccd/designs/tables.hpp"
#include "core/bccd/moments.hpp"
#include "core/series/linear_model.hpp"
#include "support/paths.hpp"

namespace quadrat::bccd {
namespace {

using testing::UnorderedElementsAre;

using test::Execution;

Result analyse(const Problem& problem, const Execution& execution) {
  Context context = Context::on(execution.device);
  return finish(compute(execution.applied_to(problem), context), {}, context);
}

std::set<std::string> edges_of(const Result& result) {
  std::set<std::string> edges;
  const std::vector<std::string>& names = result.scores.data.names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (std::size_t j = 0; j < names.size(); ++j) {
      const std::string marks{std::string_view(" o<-")[result.adjacency[j * names.size() + i]], '-',
                              std::string_view(" o>-")[result.adjacency[i * names.size() + j]]};
      if (marks == "o->" || marks == "-->" || marks == "--o" ||
          ((marks == "o-o" || marks == "<->" || marks == "---") && i < j))
        edges.insert(fmt::format("{} {} {}", names[i], marks, names[j]));
    }
  }
  return edges;
}

/// With unit noise. The variables count from 1, and 0 is hidden.
Problem exact_model(Index size, const std::vector<LinearModel::Edge>& edges, Design design) {
  std::vector<std::vector<double>> loadings(size + 1, std::vector<double>(size + 1));
  for (Index i = 0; i <= size; ++i) loadings[i][i] = 1;
  for (const auto& [from, to, weight] : edges) {
    for (Index noise = 0; noise <= size; ++noise)
      loadings[to][noise] += weight * loadings[from][noise];
  }
  std::vector<double> covariance;
  for (Index i = 0; i < size * size; ++i) {
    const std::vector<double>& row = loadings[i / size + 1];
    covariance.push_back(
        std::inner_product(row.begin(), row.end(), loadings[i % size + 1].begin(), 0.0));
  }
  TableView table = table_of(covariance, size);
  for (Index i = 0; i < size; ++i) table.names[i] = fmt::to_string(i + 1);
  return read_problem(table, {.samples = 10'000, .design = design});
}

class Graphs : public test::OnEveryPath {};
QUADRAT_ON_EVERY_PATH(Graphs);

TEST_P(Graphs, FindsTheSixKnownGraphs) {
  const auto graph = [](Index size, const std::vector<LinearModel::Edge>& edges) {
    auto published = edges_of(analyse(exact_model(size, edges, Design::published), {device()}));
    EXPECT_EQ(edges_of(analyse(exact_model(size, edges, Design::tuned), {device()})), published);
    return published;
  };
  EXPECT_THAT(graph(3, {{1, 2, 1}, {2, 3, 1}}), UnorderedElementsAre("1 o-o 2", "2 o-o 3"));
  EXPECT_THAT(graph(3, {{1, 3, 1}, {2, 3, 1}}), UnorderedElementsAre("1 o-> 3", "2 o-> 3"));
  EXPECT_THAT(graph(4, {{1, 3, 1}, {2, 3, 1}, {3, 4, 1}}),
              UnorderedElementsAre("1 o-> 3", "2 o-> 3", "3 --> 4"));
  EXPECT_THAT(graph(4, {{1, 2, 1}, {0, 2, 1}, {0, 3, 1}, {4, 3, 1}}),
              UnorderedElementsAre("1 o-> 2", "2 <-> 3", "4 o-> 3"));
  EXPECT_THAT(graph(4, {{1, 2, 0.8}, {1, 3, 0.6}, {2, 4, 0.7}, {3, 4, 0.9}}),
              UnorderedElementsAre("1 o-o 2", "1 o-o 3", "2 --> 4", "3 --> 4"));
  EXPECT_THAT(graph(5, {{1, 3, 4}, {2, 3, 4}, {3, 4, 1}, {3, 5, 1}}),
              UnorderedElementsAre("1 o-> 3", "2 o-> 3", "3 --> 4", "3 --> 5"));
}

TEST_P(Graphs, IsTheSameHoweverItIsComputed) {
  for (Index seed = 0; seed < 12; ++seed) {
    test::Dice dice(seed);
    const Index variables = dice.between(2, 14);
    const Problem problem =
        read_problem(table_of(simulate(variables, dice.one_of<Index>({50, 2000}), seed), variables),
                     {.threshold = dice.one_of({0.3, 0.5, 0.7}),
                      .design = Design::published,
                      .repeat = dice.between(1, 2)});
    const Result found =
        analyse(problem, {device(dice.between(1, 3)), dice.one_of<Index>({1, 7, 33, 1000})});
    const Result plain = analyse(problem, {choose_device({.device = "cpu", .threads = 1}, 0)});
    EXPECT_EQ(edges_of(found), edges_of(plain)) << seed;
    if (device().kind == Device::Kind::reference) continue;
    EXPECT_EQ(found.scores.no_edge, plain.scores.no_edge) << seed;
    EXPECT_TRUE(found.scores.statements == plain.scores.statements) << seed;
    EXPECT_EQ(found.causes, plain.causes) << seed;
  }
}

/// Makes one column skewed and one binary, and leaves gaps in a third.
void make_untidy(std::vector<double>& values, Index columns, test::Dice& dice) {
  for (Index row = 0; row < std::ssize(values); row += columns) {
    values[row] = std::exp(values[row] / 2);
    values[row + 1] = values[row + 1] > 0.3 ? 1 : 0;
    if (dice.between(0, 4) == 0) values[row + 2] = kMissingValue;
  }
}

TEST_P(Graphs, OfTheDefaultMethodAreTheSameHoweverTheyAreComputed) {
  for (Index seed = 0; seed < 3; ++seed) {
    test::Dice dice(seed);
    const Index variables = dice.between(4, 9);
    std::vector<double> values = simulate(variables, 600, seed);
    if (seed == 0) make_untidy(values, variables, dice);
    const auto on = [&](const Device& chosen) {
      Context context = Context::on(chosen);
      return bccd::analyse({table_of(values, variables)}, {.bootstrap = 5}, context);
    };
    const Result found = on(device(3));
    const Result plain = on(choose_device({.device = "cpu", .threads = 1}, 0));
    EXPECT_EQ(found.adjacency, plain.adjacency) << seed;
    EXPECT_EQ(found.stability.arrowhead, plain.stability.arrowhead) << seed;
    const double tolerance = device().kind == Device::Kind::reference ? 1e-8 : 0;
    EXPECT_THAT(found.causes, testing::Pointwise(testing::DoubleNear(tolerance), plain.causes))
        << seed;
  }
}

TEST_P(Graphs, RestOnTheSameSumsOfProducts) {
  Random random(1);
  for (const auto& [rows, variables] : {std::pair(3, 2), {257, 16}, {300, 21}}) {
    Columns columns(rows, variables);
    for (double& value : columns.values) value = random.normal();
    std::vector<RowList> lists(2, RowList(rows));
    for (RowList& list : lists)
      std::ranges::generate(list,
                            [&] { return static_cast<std::int32_t>(random.below(columns.rows)); });
    const std::vector<double> found = sums_of_products(columns, lists, device());
    EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(1e-11),
                                          reference::sums_of_products(columns, lists)));
    if (device().kind == Device::Kind::reference) continue;
    EXPECT_EQ(found, sums_of_products(columns, lists, choose_device({.device = "cpu"}, 0)));
  }
}

TEST(TheGraph, IsTheSameForAnyOrderAndScaleOfTheColumns) {
  Index rejected = 0;
  for (Index seed = 0; seed < 60; ++seed) {
    test::Dice dice(seed);
    const Index size = dice.between(4, 40);
    std::vector<double> values = simulate(size, dice.one_of<Index>({100, 1000}), seed);
    if (seed % 10 == 1) make_untidy(values, size, dice);
    std::vector<Index> order(size);
    std::iota(order.begin(), order.end(), 0);
    Random(seed).shuffle(order);
    std::vector<double> changed(values.size());
    for (Index column = 0; column < size; ++column) {
      const double scale = dice.one_of({1.0, -3.7, 1e-200, 1e200});
      const double offset = dice.one_of({0.0, 1e3});
      for (Index row = 0; row < std::ssize(values); row += size)
        changed[row + column] = (values[row + order[column]] + offset) * scale;
    }
    // The names stay in their places, as in a file without a header.
    const Execution cpu{choose_device({.device = "cpu"}, 0)};
    const Parameters method{.design = seed % 2 == 0 ? Design::published : Design::tuned};
    const Result before = analyse(read_problem(table_of(values, size), method), cpu);
    const Result after = analyse(read_problem(table_of(changed, size), method), cpu);
    std::vector<Index> wanted(size * size);
    for (Index i = 0; i < size * size; ++i)
      wanted[i] = before.adjacency[order[i / size] * size + order[i % size]];
    EXPECT_EQ(after.adjacency, wanted) << seed;
    rejected += before.summary.at("rejected").get<Index>();
  }
  EXPECT_GT(rejected, 50);
}

/// Of a graph in which each pair is an edge with the given chance in ten.
StatementCollector random_graph(Index variables, Index chance, test::Dice& dice) {
  StatementCollector graph(variables, 0.5);
  for (const VariableSet& pair : sets_to_score(graph, 2)) {
    const double no_edge = dice.between(0, 9) < chance ? 0 : 1;
    graph.add(2, {&pair, 1}, std::vector(tables_for(2).statements.size(), no_edge));
  }
  return graph;
}

TEST(Sets, AreThoseWithAMemberAdjacentToAllOthers) {
  constexpr Index kVariables = 9;
  for (Index seed = 0; seed < 44; ++seed) {
    test::Dice dice(seed);
    const StatementCollector graph = random_graph(kVariables, seed % 11, dice);
    const int size = static_cast<int>(2 + seed % 4);
    std::vector<VariableSet> wanted;
    for (unsigned members = 0; members < 1U << kVariables; ++members) {
      if (std::popcount(members) != size) continue;
      VariableSet set = kEmptySet;
      for (unsigned i = 0, left = members; left != 0; left &= left - 1)
        set[i++] = static_cast<Variable>(std::countr_zero(left));
      const auto is_centre = [&](Variable centre) {
        return std::count_if(set.begin(), set.begin() + size, [&](Variable x) {
                 return x != centre && graph.are_adjacent(std::min(x, centre), std::max(x, centre));
               }) == size - 1;
      };
      if (std::any_of(set.begin(), set.begin() + size, is_centre)) wanted.push_back(set);
    }
    std::vector<VariableSet> found = sets_to_score(graph, size);
    std::ranges::sort(found);
    std::ranges::sort(wanted);
    EXPECT_EQ(found, wanted) << seed;
  }
}

TEST(Sets, OfTooDenseAGraphAreRefused) {
  EXPECT_THAT([] { sets_to_score(StatementCollector(200, 0.5), 5); },
              test::refuses("dense", "--max-size 4"));
}

}  // namespace
}  // namespace quadrat::bccd
