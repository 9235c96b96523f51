#include "audit/bccd.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/bccd/analysis.hpp"
#include "core/bccd/designs/published.hpp"
#include "core/bccd/designs/reference.hpp"
#include "files/bccd.hpp"

namespace quadrat::bccd {
namespace {

using audit::AuditedFile;
using audit::expect;

/// Between the reference and the tuned paths, which round differently. It grows with the samples.
double tolerance_for(const Correlations& data) {
  return 1e-7 + 1e-11 * static_cast<double>(data.samples);
}

/// Pearson's, of the complete rows.
class PlainCorrelations {
 public:
  explicit PlainCorrelations(const Table& table) : columns_(table.columns) {
    for (Index row = 0; row < table.rows(); ++row) {
      const std::span values = std::span(table.values).subspan(row * table.columns, table.columns);
      if (has_gap(values)) continue;
      for (Index i = 0; i < table.columns; ++i) columns_[i].push_back(values[i]);
    }
  }

  [[nodiscard]] Index samples() const { return std::ssize(columns_[0]); }

  [[nodiscard]] double at(Index i, Index j) const {
    const std::vector<long double> x = centred(i);
    const std::vector<long double> y = centred(j);
    const auto product = [](const auto& a, const auto& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0L);
    };
    return static_cast<double>(product(x, y) / std::sqrt(product(x, x) * product(y, y)));
  }

 private:
  [[nodiscard]] std::vector<long double> centred(Index column) const {
    std::vector<long double> values(columns_[column].begin(), columns_[column].end());
    for (long double& value : values) value -= columns_[column][0];
    const long double mean = std::reduce(values.begin(), values.end()) / samples();
    for (long double& value : values) value -= mean;
    return values;
  }

  std::vector<std::vector<double>> columns_;
};

void check_correlations(AuditedFile& file, const Correlations& stored) {
  const TableView source = table_behind(file, stored);
  if (check_given_matrix(source, stored)) return;
  const Table table = source.load();
  const Index size = stored.size();
  const PlainCorrelations plain(table);
  expect(plain.samples() == stored.samples && table.rows() == stored.samples + stored.dropped_rows,
         "its input has {} complete rows of {}", plain.samples(), table.rows());
  const auto samples = static_cast<double>(stored.samples);
  for (const Index pair : file.sample({0, size * size}, 3e-8 * samples, 0.3))
    expect_correlation(stored, pair, plain.at(pair / size, pair % size));
}

/// Scores sets with the reference. No set may say more of a statement than the file does.
class SetChecker {
 public:
  SetChecker(const Problem& problem, const PartialResult& stored)
      : problem_(problem),
        stored_(stored),
        bge_(score_of(problem)),
        engine_(reference::make_engine(bge_)),
        tolerance_(tolerance_for(problem.data)) {
    listed_.reserve(stored.statements.size());
    // A statement that is listed twice counts with its lower rank.
    for (const ScoredStatement& item : std::views::reverse(stored.statements))
      listed_.push_back({item.statement.key(), item.probability});
    std::ranges::stable_sort(listed_, {}, &Listed::key);
  }

  /// Returns what the set says of `wanted`.
  double check(const VariableSet& set, const Statement& wanted) {
    const int size = static_cast<int>(std::ranges::find(set, kNone) - set.begin());
    expect(size >= 2 && std::adjacent_find(set.begin(), set.begin() + size, std::greater_equal()) ==
                            set.begin() + size,
           "a statement's set is impossible");
    const std::span<const double> probabilities = engine_->score(size, {&set, 1});
    double of_wanted = 0;
    for (std::size_t i = 0; i < probabilities.size(); ++i) {
      const Statement statement = tables_for(size).statements[i].about(set);
      if (statement == wanted) of_wanted = probabilities[i];
      if (statement.kind == Kind::independent) continue;
      expect(probabilities[i] <= claimed(statement) + tolerance_,
             "the reference gives {} a probability of {}, which is more than it has",
             text_of(statement), probabilities[i]);
    }
    return of_wanted;
  }

  void expect_probability(const ScoredStatement& item) {
    const double found = check(item.set, item.statement);
    expect(is_within(found, item.probability, tolerance_),
           "it gives {} a probability of {}, and the reference {}", text_of(item.statement),
           item.probability, found);
  }

  /// A pair keeps its own probability of no edge, unless a larger set has raised it.
  void check_pair(Variable x, Variable y) {
    const Statement no_edge{Kind::no_edge, x, y};
    const double own = check({x, y, kNone, kNone, kNone}, no_edge);
    const double most = listed(no_edge).value_or(std::max(own, problem_.parameters.threshold));
    expect(claimed(no_edge) <= most + tolerance_ &&
               claimed(no_edge) == stored_.no_edge[y * problem_.data.size() + x],
           "nothing supports its no_edge[{},{}] of {}", x, y, claimed(no_edge));
  }

 private:
  struct Listed {
    std::uint64_t key;
    double probability;
  };

  [[nodiscard]] double claimed(const Statement& statement) const {
    if (statement.kind == Kind::no_edge)
      return stored_.no_edge[statement.a * problem_.data.size() + statement.b];
    return listed(statement).value_or(problem_.parameters.threshold);
  }

  [[nodiscard]] std::optional<double> listed(const Statement& statement) const {
    const auto found = std::ranges::lower_bound(listed_, statement.key(), {}, &Listed::key);
    if (found == listed_.end() || found->key != statement.key()) return std::nullopt;
    return found->probability;
  }

  [[nodiscard]] std::string text_of(const Statement& statement) const {
    const std::vector<std::string>& names = problem_.data.names;
    return fmt::format("{}({}, {}{})", name_of(kKinds, statement.kind), names[statement.a],
                       names[statement.b], statement.c == kNone ? "" : ", " + names[statement.c]);
  }

  const Problem& problem_;
  const PartialResult& stored_;
  Bge bge_;
  std::unique_ptr<Engine> engine_;
  double tolerance_;
  /// They are in the order of the keys. There may be millions, too many for a tree.
  std::vector<Listed> listed_;
};

void check_sets(AuditedFile& file, const Problem& problem, const PartialResult& stored) {
  constexpr double kSecondsPerSet = 5e-4;
  constexpr double kSecondsPerPair = 2e-6;
  SetChecker checker(problem, stored);
  for (const Index number : file.sample({0, std::ssize(stored.statements)}, kSecondsPerSet, 0.3))
    checker.expect_probability(stored.statements[number]);
  const Index size = problem.data.size();
  for (const Index pair : file.sample({0, size * size}, kSecondsPerPair, 0.2)) {
    const auto x = static_cast<Variable>(pair / size);
    const auto y = static_cast<Variable>(pair % size);
    if (x != y) checker.check_pair(std::min(x, y), std::max(x, y));
  }
}

/// Statements that tie to rounding may come in any order, and from any set.
void expect_same_scores(const PartialResult& stored, const PartialResult& again,
                        const Problem& problem) {
  const double tolerance = tolerance_for(problem.data);
  expect(stored.sets == again.sets, "it has not scored the sets that it should have");
  expect(std::ranges::equal(stored.no_edge, again.no_edge,
                            [&](double a, double b) { return is_within(a, b, tolerance); }),
         "computing it again gives another no_edge");
  std::map<Statement, double> gaps;
  for (const auto& [scores, sign] : {std::pair(&stored, 1), std::pair(&again, -1)}) {
    for (const ScoredStatement& item : scores->statements) {
      if (item.statement.kind != Kind::no_edge)
        gaps[item.statement] += sign * (item.probability - problem.parameters.threshold);
    }
  }
  expect(
      std::ranges::all_of(gaps, [&](const auto& gap) { return std::abs(gap.second) <= tolerance; }),
      "computing it again gives other statements");
}

void check_scoring(AuditedFile& file, const PartialResult& stored) {
  Problem problem(stored.data, from_record<Parameters>(stored.parameters));
  const auto step = [](const ScoredStatement& item) { return -std::rint(item.probability * 1e12); };
  expect(std::ranges::is_sorted(stored.statements, {}, step), "its statements are not ranked");
  if (file.has_inputs()) check_correlations(file, problem.data);
  // The others are for measuring, and known to be off.
  if (problem.parameters.design == Design::no_log ||
      problem.parameters.precision != Precision::float64)
    return;
  problem.parameters.design = Design::published;
  check_sets(file, problem, stored);
  if (!file.affords_whole(5e-6 *
                          static_cast<double>(std::reduce(stored.sets.begin(), stored.sets.end()))))
    return;

  expect_same_scores(stored, compute(problem, file.cpu()), problem);
  if (file.has_inputs()) file.count_as_recomputed();
}

}  // namespace

void examine_published_scores(AuditedFile& file, const PartialResult& stored) {
  file.expect_consistent(scores_document(stored));
  check_scoring(file, stored);
}

void examine_published_result(AuditedFile& file, PartialResult stored) {
  const Index known = file.parameters().at("knowledge");
  expect(0 <= known && known <= std::ssize(stored.statements), "knowledge is out of range");
  std::vector<Statement> knowledge(known);
  std::ranges::transform(std::span(stored.statements).first(known), knowledge.begin(),
                         &ScoredStatement::statement);
  stored.statements.erase(stored.statements.begin(), stored.statements.begin() + known);
  // Files of format 1 have the knowledge only as statements.
  const auto parameters = from_record<Parameters>(file.parameters());
  const std::vector<Statement> stated = knowledge_of(parameters, stored.data.names).statements;
  expect(stated.empty() || stated == knowledge,
         "its first statements are not the knowledge that it states");

  const auto document_of = [&](PartialResult scores) {
    scores.parameters.update(to_record(parameters, kFinish));
    return result_document(designs::infer(std::move(scores), knowledge));
  };
  if (file.is_made_by("bccd-infer")) {
    file.expect_same(document_of(scores_behind(file)));
    return;
  }
  file.expect_consistent(document_of(stored));
  check_scoring(file, stored);
}

}  // namespace quadrat::bccd
