#include "core/bccd/inference.hpp"

#include <set>

#include "bccd/support.hpp"
#include "core/bccd/result.hpp"

namespace quadrat::bccd {
namespace {

/// The rules as they are written, applied to all facts again and again.
struct Facts {
  using Effects = std::set<Variable>;

  void add(Statement statement) {
    if (statement.kind == Kind::not_cause) {
      non_causes.emplace(statement.a, statement.b);
    } else {
      causes.emplace(statement.a,
                     Effects{statement.b, statement.c == kNone ? statement.b : statement.c});
    }
    for (std::size_t before = 0; before != causes.size() + non_causes.size();) {
      before = causes.size() + non_causes.size();
      for (const auto& [z, effects] : Facts(*this).causes) {
        combine_with_non_causes(z, effects);
        combine_with_causes(z, effects);
      }
    }
  }

  void combine_with_non_causes(Variable z, const Effects& effects) {
    const Variable x = *effects.begin();
    const Variable y = *effects.rbegin();
    if (x == y) non_causes.emplace(x, z);
    for (const auto& [a, c] : non_causes) {
      if (x != y && a == z && effects.contains(c)) causes.emplace(z, Effects{c == x ? y : x});
      if (x == y && a == z && c != x) non_causes.emplace(x, c);
      if (x == y && c == x && a != z) non_causes.emplace(a, z);
    }
  }

  void combine_with_causes(Variable z, const Effects& effects) {
    for (const auto& [w, further] : causes) {
      Effects replaced = effects;
      if (replaced.erase(w) == 0) continue;
      replaced.insert(further.begin(), further.end());
      replaced.erase(z);
      if (replaced.size() == 1 || replaced.size() == 2) causes.emplace(z, replaced);
    }
  }

  [[nodiscard]] bool is_consistent() const {
    return std::ranges::none_of(causes, [&](const auto& fact) {
      return std::ranges::all_of(fact.second,
                                 [&](Variable x) { return non_causes.contains({fact.first, x}); });
    });
  }

  std::set<std::pair<Variable, Effects>> causes;
  std::set<std::pair<Variable, Variable>> non_causes;
};

Statement draw_statement(test::Dice& dice, Index variables) {
  for (;;) {
    const auto draw = [&] { return static_cast<Variable>(dice.between(0, variables - 1)); };
    const Statement drawn{dice.one_of({Kind::cause, Kind::not_cause, Kind::not_cause,
                                       Kind::cause_or, Kind::cause_or, Kind::cause_or}),
                          draw(), draw(), draw()};
    if (drawn.a == drawn.b) continue;
    if (drawn.kind != Kind::cause_or) return {drawn.kind, drawn.a, drawn.b};
    if (drawn.b < drawn.c && drawn.a != drawn.c) return drawn;
  }
}

TEST(Inference, IsTheClosureUnderTheRules) {
  Index rejected = 0;
  for (Index seed = 0; seed < 300; ++seed) {
    test::Dice dice(seed);
    const Index variables = dice.between(3, 9);
    Inference inference(variables);
    Facts facts;
    std::vector<double> matrix(variables * variables);
    for (Index step = 0; step < 3 * variables; ++step) {
      const Statement statement = draw_statement(dice, variables);
      const double reliability = 1 / static_cast<double>(step + 1);
      Facts more = facts;
      more.add(statement);
      ASSERT_EQ(inference.accept(statement, reliability), more.is_consistent()) << seed;
      rejected += more.is_consistent() ? 0 : 1;
      if (more.is_consistent()) facts = more;
      for (Index i = 0; i < std::ssize(matrix); ++i) {
        const auto a = static_cast<Variable>(i / variables);
        const auto b = static_cast<Variable>(i % variables);
        if (matrix[i] == 0 && facts.causes.contains({a, {b}})) matrix[i] = reliability;
        if (matrix[i] == 0 && facts.non_causes.contains({a, b})) matrix[i] = -reliability;
      }
      ASSERT_EQ(inference.matrix(), matrix) << seed;
    }
  }
  EXPECT_GT(rejected, 300);
}

TEST(Inference, GivesTheGraphsOfRuCausalFromItsStatements) {
  if (data_folder().empty()) GTEST_SKIP() << kNoData;
  const Record cases = expected("bccd.json").at("cases");
  ASSERT_EQ(cases.size(), 2);
  for (const Record& stored : cases) {
    const std::vector<std::vector<Index>> graph = stored.at("peer_pag");
    const Index size = std::ssize(graph);
    PartialResult scores{to_record(Parameters()), {.names = std::vector<std::string>(size)}};
    std::vector<Index> wanted;
    for (Index i = 0; i < size * size; ++i) {
      // RUcausal has the transpose of pcalg's matrix, with tails and circles swapped.
      const Index mark = graph[i % size][i / size];
      wanted.push_back(mark % 2 == 1 ? 4 - mark : mark);
      scores.no_edge.push_back(mark == 0 ? 1 : 0);
    }
    for (const Record& item : stored.at("statements")) {
      if (item.at("peer") > 0.5 && statement_of(item).kind <= Kind::cause_or)
        scores.statements.push_back({statement_of(item), item.at("peer")});
    }
    rank(scores.statements);

    EXPECT_EQ(designs::infer(scores, {}).adjacency, wanted);
  }
}

}  // namespace
}  // namespace quadrat::bccd
