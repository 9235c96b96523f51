#include "bccd/audit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "base/numbers.hpp"
#include "bccd/files.hpp"
#include "bccd/reference.hpp"

namespace quadrat::bccd {
namespace {

using audit::Examination;
using audit::expect;

/// Between the reference and the tuned paths, which round differently. It grows with the samples.
double tolerance_for(const Correlations& data) {
  return 1e-7 + 1e-11 * static_cast<double>(data.samples);
}

Problem problem_of(const Document& scores) {
  const Record& stored = scores.parameters;
  const Index variables = stored.at("variables");
  scores.require<double>("correlation", {variables, variables});
  const Parameters chosen{.threshold = stored.at("threshold"),
                          .max_size = stored.at("max_size"),
                          .alpha_w = stored.at("alpha_w").get<double>(),
                          .prior_scale = stored.at("prior_scale")};
  expect(chosen.max_size <= kLargestSet, "max_size is out of range");
  return {{scores.values_of<std::string>("names"), scores.values_of<double>("correlation"),
           stored.at("samples"), scores.summary.at("dropped_rows")},
          chosen};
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

void check_correlations(Examination& file, const Correlations& stored) {
  const TableSource source = reopen_table(file.input(0));
  expect(source.names == stored.names, "its variables are not the columns of {}", source.name);
  const Table table = source.load();
  const Index size = stored.size();
  const auto expect_pair = [&](Index pair, double found) {
    expect(is_within(stored.matrix[pair], found, 1e-6),
           "its correlation[{},{}] is {}, where its input gives {}", pair / size, pair % size,
           stored.matrix[pair], found);
  };
  const auto cell = [&](Index i, Index j) { return table.values[i * size + j]; };
  const bool is_matrix =
      table.rows() == size && std::ranges::all_of(std::views::iota(Index{0}, size), [&](Index i) {
        return is_within(cell(i, 0), cell(0, i),
                         1e-6 * std::sqrt(cell(0, 0)) * std::sqrt(cell(i, i)));
      });
  if (is_matrix) {
    for (Index pair = 0; pair < size * size; ++pair) {
      const auto [i, j] = std::pair(pair / size, pair % size);
      expect_pair(pair, cell(i, j) / std::sqrt(cell(i, i)) / std::sqrt(cell(j, j)));
    }
    return;
  }
  const PlainCorrelations plain(table);
  expect(plain.samples() == stored.samples && table.rows() == stored.samples + stored.dropped_rows,
         "its input has {} complete rows of {}", plain.samples(), table.rows());
  const auto samples = static_cast<double>(stored.samples);
  for (const Index pair : file.sample({0, size * size}, 3e-8 * samples, 0.3))
    expect_pair(pair, plain.at(pair / size, pair % size));
}

/// Scores sets with the reference. No set may say more of a statement than the file does.
class SetChecker {
 public:
  SetChecker(const Problem& problem, const Scores& stored)
      : problem_(problem),
        stored_(stored),
        bge_(score_of(problem)),
        engine_(reference::make_engine(bge_)),
        tolerance_(tolerance_for(problem.data)) {
    listed_.reserve(stored.statements.size());
    // A statement that is listed twice counts with its lower rank.
    for (const Supported& item : std::views::reverse(stored.statements))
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

  void expect_probability(const Supported& item) {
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
  const Scores& stored_;
  Bge bge_;
  std::unique_ptr<Engine> engine_;
  double tolerance_;
  /// In the order of the keys. There may be millions, too many for a tree.
  std::vector<Listed> listed_;
};

void check_sets(Examination& file, const Problem& problem, const Scores& stored) {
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
void expect_same_scores(const Scores& stored, const Scores& again, const Problem& problem) {
  const double tolerance = tolerance_for(problem.data);
  expect(stored.sets == again.sets, "it has not scored the sets that it should have");
  expect(std::ranges::equal(stored.no_edge, again.no_edge,
                            [&](double a, double b) { return is_within(a, b, tolerance); }),
         "computing it again gives another no_edge");
  std::map<Statement, double> gaps;
  for (const auto& [scores, sign] : {std::pair(&stored, 1), std::pair(&again, -1)}) {
    for (const Supported& item : scores->statements) {
      if (item.statement.kind != Kind::no_edge)
        gaps[item.statement] += sign * (item.probability - problem.parameters.threshold);
    }
  }
  expect(
      std::ranges::all_of(gaps, [&](const auto& gap) { return std::abs(gap.second) <= tolerance; }),
      "computing it again gives other statements");
}

/// Without any statements of knowledge.
Scores scores_in(const Document& document, Index known) {
  Scores scores{document.values_of<double>("no_edge"), statements_in(document)};
  expect(0 <= known && known <= std::ssize(scores.statements), "knowledge is out of range");
  scores.statements.erase(scores.statements.begin(), scores.statements.begin() + known);
  for (int size = 2; size <= kLargestSet; ++size)
    scores.sets[size] = document.summary.at(fmt::format("sets_of_{}", size));
  return scores;
}

Document document_of(const Examination& file, const Problem& problem, const Scores& scores) {
  Document document = scores_document(problem, scores);
  for (const char* key : {"design", "precision"})
    document.parameters[key] = file.parameters().at(key);
  return document;
}

void check_scoring(Examination& file, const Problem& problem, const Scores& stored) {
  const auto step = [](const Supported& item) { return -std::rint(item.probability * 1e12); };
  expect(std::ranges::is_sorted(stored.statements, {}, step), "its statements are not ranked");
  if (file.has_inputs()) check_correlations(file, problem.data);
  // The others are for measuring, and known to be off.
  if (file.parameters().at("design") == name_of(kDesigns, Design::no_log) ||
      file.parameters().at("precision") != 64)
    return;
  check_sets(file, problem, stored);
  if (!file.affords_whole(5e-6 *
                          static_cast<double>(std::reduce(stored.sets.begin(), stored.sets.end()))))
    return;
  Phases unused;
  expect_same_scores(stored, search(problem, {file.cpu()}, unused), problem);
  if (file.has_inputs()) file.count_as_recomputed();
}

}  // namespace

void examine_scores(Examination& file) {
  check_scores(file.content(), file.path());
  const Problem problem = problem_of(file.content());
  const Scores stored = scores_in(file.content(), 0);
  file.expect_consistent(document_of(file, problem, stored));
  check_scoring(file, problem, stored);
}

void examine_result(Examination& file) {
  Document as_scores = file.content();
  as_scores.kind = kScoresKind;
  check_scores(as_scores, file.path());
  const Index known = file.parameters().at("knowledge");
  const Scores stored = scores_in(as_scores, known);
  const std::vector<Supported> statements = statements_in(as_scores);
  std::vector<Statement> knowledge(known);
  std::ranges::transform(std::span(statements).first(known), knowledge.begin(),
                         &Supported::statement);
  if (file.is_made_by("bccd-infer")) {
    Document scores = read_document(file.input(0).path).content;
    check_scores(scores, file.input(0).path);
    expect(scores.parameters.at("variables") == file.parameters().at("variables"),
           "it has not the variables of its input");
    file.expect_same(result_document(std::move(scores), knowledge));
    return;
  }
  const Problem problem = problem_of(as_scores);
  file.expect_consistent(result_document(document_of(file, problem, stored), knowledge));
  check_scoring(file, problem, stored);
}

}  // namespace quadrat::bccd
