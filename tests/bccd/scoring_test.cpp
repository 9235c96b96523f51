#include <cmath>
#include <numeric>

#include "bccd/support.hpp"
#include "core/bccd/designs/engine.hpp"
#include "core/bccd/designs/per_structure.hpp"
#include "core/bccd/designs/reference.hpp"
#include "input/input.hpp"
#include "support/paths.hpp"

namespace quadrat::bccd {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

std::vector<double> scores(Engine& engine, int size, const std::vector<VariableSet>& sets) {
  const std::span found = engine.score(size, sets);
  return {found.begin(), found.end()};
}

std::vector<VariableSet> draw_sets(test::Dice& dice, Index variables, int size, Index count) {
  std::vector<VariableSet> sets(count, kEmptySet);
  for (VariableSet& set : sets) {
    for (int i = 0; i < size; ++i)
      set[i] =
          static_cast<Variable>(dice.between(i == 0 ? 0 : set[i - 1] + 1, variables - size + i));
  }
  return sets;
}

/// The Sachs data as one of the stored settings has it.
Bge sachs_score(const Record& stored) {
  const std::string setting = stored.at("setting");
  Table table =
      open_table(data_folder() / "sachs.2005.continuous.txt", {.all_columns = true}).table.load();
  const Index size = table.columns;
  if (setting == "log_first20") table.values.resize(20 * size);
  if (setting != "raw")
    std::ranges::transform(table.values, table.values.begin(),
                           [](double x) { return std::log(x); });
  const auto rows = static_cast<double>(table.rows());
  std::vector<double> means(size);
  std::vector<double> squares(size);
  for (Index i = 0; i < std::ssize(table.values); ++i) means[i % size] += table.values[i] / rows;
  for (Index i = 0; i < std::ssize(table.values); ++i)
    squares[i % size] += std::pow(table.values[i] - means[i % size], 2);
  if (setting.starts_with("logz")) {
    std::ranges::fill(means, 0);
    std::ranges::fill(squares, rows - 1);
  }
  std::vector<double> scatter =
      correlations_of(table_of(table.values, size), Context({"cpu", 2})).matrix;
  for (Index i = 0; i < size * size; ++i)
    scatter[i] *= std::sqrt(squares[i / size] * squares[i % size]);
  const double alpha_mu = stored.at("alpha_mu");
  const double alpha_w = stored.at("alpha_w");
  return {
      table.rows(),
      means,
      scatter,
      {alpha_mu, alpha_w, alpha_mu * (alpha_w - static_cast<double>(size) - 1) / (alpha_mu + 1)}};
}

TEST(BgeScore, IsThatOfBiDag) {
  if (data_folder().empty()) GTEST_SKIP() << kNoData;
  const Record cases = expected("bge.json").at("local_scores");
  ASSERT_EQ(cases.size(), 48);
  for (const Record& stored : cases) {
    const Bge bge = sachs_score(stored);
    const std::vector<Variable> parents = stored.at("parents");
    std::vector<Variable> family = parents;
    family.push_back(stored.at("node"));
    const double score = stored.at("score");
    EXPECT_NEAR(bge.log_marginal(family) - bge.log_marginal(parents), score,
                1e-10 * std::abs(score))
        << stored;
  }
}

class Scoring : public test::OnEveryPath {
 protected:
  static std::unique_ptr<Engine> engine(const Bge& bge,
                                        double negligible = BayesFactors::kNegligible) {
    if (device().kind == Device::Kind::reference) return reference::make_engine(bge);
    const BayesFactors factors(bge, negligible);
    return device().opencl == nullptr ? cpu::make_engine(bge, factors)
                                      : opencl::make_engine(bge, factors, device());
  }
};
QUADRAT_ON_EVERY_PATH(Scoring);

TEST_P(Scoring, GivesTheProbabilitiesOfRuCausal) {
  if (data_folder().empty()) GTEST_SKIP() << kNoData;
  const Record cases = expected("bccd.json").at("cases");
  Index checked = 0;
  for (const Record& stored : cases) {
    std::vector<double> matrix;
    for (const Record& row : stored.at("correlation"))
      matrix.insert(matrix.end(), row.begin(), row.end());
    const Bge bge =
        bge_of(read_problem(table_of(matrix, std::ssize(stored.at("correlation"))),
                            {.samples = stored.at("N").get<Index>(), .design = Design::published}));
    // Some are as small as 1e-266, which a search has no use for.
    const auto thorough = engine(bge, 0);
    const auto default_value = engine(bge);
    for (const Record& item : stored.at("statements")) {
      const int size = static_cast<int>(item.at("subset").size());
      VariableSet set = kEmptySet;
      std::ranges::copy(item.at("subset").get<std::vector<Variable>>(), set.begin());
      const Statement wanted = statement_of(item);
      const std::span statements = tables_for(size).statements;
      const auto place =
          std::ranges::find(statements, wanted, [&](Statement s) { return s.about(set); });
      ASSERT_NE(place, statements.end()) << item;
      const double value = item.at(wanted.kind == Kind::independent ? "by_specification" : "peer");
      const double tolerance = value * stored.at("rtol").get<double>();
      EXPECT_NEAR(scores(*thorough, size, {set})[place - statements.begin()], value, tolerance)
          << item;
      EXPECT_NEAR(scores(*default_value, size, {set})[place - statements.begin()], value,
                  tolerance + 1e-16)
          << item;
      ++checked;
    }
  }
  EXPECT_EQ(checked, 39 + 306);
}

TEST_P(Scoring, AgreesWithTheReferenceAndToTheBitWithTheCpu) {
  if (device().kind == Device::Kind::reference) return;
  for (Index seed = 0; seed < 40; ++seed) {
    test::Dice dice(seed);
    const auto rows = dice.one_of<Index>({10, 57, 1000});
    Problem problem =
        read_problem(table_of(simulate(8, rows, seed, dice.one_of({0.0, 2.0, 5.0})), 8),
                     {.alpha_w = dice.one_of({7.01, 9.3, 10.0, 500.0}),
                      .prior_scale = dice.one_of({1e-3, 0.5, 1.0, 300.0})});
    problem.data.samples *= dice.one_of<Index>({1, 1, 100});
    const Bge bge = bge_of(problem);
    const int size = static_cast<int>(2 + seed % 4);
    const auto sets = draw_sets(dice, 8, size, dice.between(1, size == 5 ? 11 : 70));
    const std::vector<double> found = scores(*engine(bge), size, sets);
    EXPECT_THAT(found,
                Pointwise(DoubleNear(1e-8), scores(*reference::make_engine(bge), size, sets)))
        << seed;

    // Alone in its vector, on the widest target.
    hwy::SetSupportedTargetsForTest(0);
    std::vector<double> alone;
    for (const VariableSet& set : sets)
      std::ranges::copy(scores(*cpu::make_engine(bge, BayesFactors(bge)), size, {set}),
                        std::back_inserter(alone));
    hwy::SetSupportedTargetsForTest(GetParam().simd_target);
    EXPECT_EQ(found, alone) << seed;
  }
}

TEST_P(Scoring, GivesProbabilitiesAtTheLimitsOfItsParameters) {
  for (const double correlation : {0.0, 1e-5, 1 - 1e-9}) {
    std::vector<double> matrix(25, correlation);
    for (Index i = 0; i < 5; ++i) matrix[6 * i] = 1;
    for (const auto& [alpha_w, scale] : {std::pair(4.001, 1e6), {1e6, 1e-3}, {4.001, 1e-3}}) {
      const Bge bge = bge_of(
          read_problem(table_of(matrix, 5),
                       {.samples = 1'000'000'000, .alpha_w = alpha_w, .prior_scale = scale}));
      EXPECT_THAT(scores(*engine(bge), 5, {{0, 1, 2, 3, 4}}),
                  testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1 + 1e-14))));
    }
  }
}

TEST_P(Scoring, ByTheThesisDesignsAgrees) {
  if (GetParam().simd_target != 0) return;
  const Bge bge = bge_of(read_problem(table_of(simulate(6, 200, 1), 6), {.prior_scale = 2}));
  test::Dice dice(0);
  for (const auto& [design, precision, tolerance] :
       {std::tuple(Design::per_structure, Precision::float64, 1e-10),
        {Design::per_structure, Precision::float32, 1e-2},
        {Design::local_memory, Precision::float64, 1e-10}}) {
    if (design == Design::local_memory && device().opencl == nullptr) continue;
    const auto theirs =
        designs::make_per_structure(bge, {.design = design, .precision = precision}, device());
    for (int size = 2; size <= kMaxSetSize; ++size) {
      const auto sets = draw_sets(dice, 6, size, 1);
      EXPECT_THAT(
          scores(*theirs, size, sets),
          Pointwise(DoubleNear(tolerance), scores(*reference::make_engine(bge), size, sets)));
    }
  }
}

TEST_P(Scoring, CorrelatesAsTheDefinitionDoes) {
  if (GetParam().simd_target == 0) return;
  for (const auto& [rows, columns] :
       {std::pair<Index, Index>(9, 2), {256, 8}, {257, 9}, {700, 131}}) {
    std::vector<double> values = simulate(columns, rows, rows);
    const std::vector<double> found =
        correlations_of(table_of(values, columns), Context({"cpu", 2})).matrix;
    for (Index column = 0; column < columns; ++column) {
      double sum = 0;
      double squares = 0;
      for (Index row = 0; row < rows; ++row) sum += values[row * columns + column];
      for (Index row = 0; row < rows; ++row)
        squares += std::pow(values[row * columns + column] -= sum / static_cast<double>(rows), 2);
      for (Index row = 0; row < rows; ++row) values[row * columns + column] /= std::sqrt(squares);
    }
    std::vector<double> wanted(columns * columns);
    for (Index i = 0; i < std::ssize(values); ++i) {
      for (Index other = 0; other < columns; ++other)
        wanted[i % columns * columns + other] += values[i] * values[i - i % columns + other];
    }
    EXPECT_THAT(found, Pointwise(DoubleNear(1e-13), wanted));
  }
}

}  // namespace
}  // namespace quadrat::bccd
