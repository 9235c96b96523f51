#include "bccd/files.hpp"

#include <algorithm>
#include <utility>

#include "bccd/inference.hpp"

namespace quadrat::bccd {
namespace {

/// The kind and three variables.
constexpr Index kStatementColumns = 4;

void store_statements(Document& document, const std::vector<Supported>& statements) {
  std::vector<Index> contents;
  std::vector<double> probabilities;
  std::vector<Index> sets;
  contents.reserve(statements.size() * kStatementColumns);
  probabilities.reserve(statements.size());
  sets.reserve(statements.size() * kLargestSet);
  for (const auto& [statement, probability, set] : statements) {
    contents.insert(contents.end(),
                    {static_cast<Index>(statement.kind), statement.a, statement.b, statement.c});
    probabilities.push_back(probability);
    sets.insert(sets.end(), set.begin(), set.end());
  }
  document.arrays["statement"] = as_matrix(std::move(contents), kStatementColumns);
  document.arrays["statement_probability"] = as_vector(std::move(probabilities));
  document.arrays["statement_set"] = as_matrix(std::move(sets), kLargestSet);
  document.summary["statements"] = std::ssize(statements);
}

bool is_sound(const Supported& item, Index variables) {
  const auto [kind, a, b, c] = item.statement;
  const auto exists = [&](Variable x) { return x >= 0 && x < variables; };
  return kind <= Kind::no_edge && exists(a) && exists(b) && a != b &&
         (kind == Kind::cause_or ? exists(c) && b < c && a != c : c == kNone) &&
         item.probability > 0 &&
         std::ranges::all_of(item.set, [&](Variable x) { return exists(x) || x == kNone; });
}

/// At (i, j), the mark at j.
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

Document scores_document(Problem problem, Scores scores) {
  const Index variables = problem.data.size();
  const auto is_edge = [&](double no_edge) { return no_edge <= problem.parameters.threshold; };
  Document document;
  document.kind = kScoresKind;
  document.parameters = problem.describe();
  document.summary = {{"variables", variables},
                      {"samples", problem.data.samples},
                      {"dropped_rows", problem.data.dropped_rows},
                      {"edge_count", std::ranges::count_if(scores.no_edge, is_edge) / 2}};
  for (int size = 2; size <= kLargestSet; ++size)
    document.summary[fmt::format("sets_of_{}", size)] = scores.sets[size];
  store_statements(document, scores.statements);
  document.arrays["names"] = as_vector(std::move(problem.data.names));
  document.arrays["correlation"] = as_matrix(std::move(problem.data.matrix), variables);
  document.arrays["no_edge"] = as_matrix(std::move(scores.no_edge), variables);
  return document;
}

void check_scores(const Document& scores, const std::string& path) {
  require_kind(path, scores, kScoresKind, "bccd-score");
  decoding(path, [&] {
    const Index variables = scores.parameters.at("variables");
    const Index count = scores.summary.at("statements");
    scores.require<std::string>("names", {variables});
    scores.require<double>("no_edge", {variables, variables});
    scores.require<Index>("statement", {count, kStatementColumns});
    scores.require<double>("statement_probability", {count});
    scores.require<Index>("statement_set", {count, kLargestSet});
    if (variables > kMostVariables || !scores.parameters.at("threshold").is_number() ||
        !std::ranges::all_of(statements_in(scores),
                             [&](const auto& item) { return is_sound(item, variables); }))
      throw InputError("a parameter or a statement is out of range");
  });
}

std::vector<Supported> statements_in(const Document& document) {
  const auto variable = [](Index value) { return static_cast<Variable>(value); };
  auto content = document.values_of<Index>("statement").begin();
  auto member = document.values_of<Index>("statement_set").begin();
  std::vector<Supported> statements;
  statements.reserve(document.values_of<double>("statement_probability").size());
  for (const double probability : document.values_of<double>("statement_probability")) {
    Supported& item =
        statements.emplace_back(Supported{{static_cast<Kind>(content[0]), variable(content[1]),
                                           variable(content[2]), variable(content[3])},
                                          probability});
    content += kStatementColumns;
    for (Variable& place : item.set) place = variable(*member++);
  }
  return statements;
}

Document result_document(Document scores, const std::vector<Statement>& knowledge) {
  std::vector<Supported> statements = statements_in(scores);
  statements.insert(statements.begin(), knowledge.size(), {});
  for (std::size_t i = 0; i < knowledge.size(); ++i) statements[i] = {knowledge[i], 1};

  const Index variables = scores.parameters.at("variables");
  Inference inference(variables);
  std::vector<std::uint8_t> accepted;
  accepted.reserve(statements.size());
  for (const Supported& item : statements)
    accepted.push_back(inference.accept(item.statement, item.probability) ? 1 : 0);

  Document document = std::move(scores);
  document.kind = kResultKind;
  document.parameters["knowledge"] = std::ssize(knowledge);
  if (!knowledge.empty()) store_statements(document, statements);
  document.summary["rejected"] = std::ranges::count(accepted, 0);
  document.arrays["statement_accepted"] = as_vector(std::move(accepted));
  document.arrays["causes"] = as_matrix(inference.matrix(), variables);
  document.arrays["adjacency"] =
      as_matrix(marks_of(document.values_of<double>("no_edge"), document.parameters.at("threshold"),
                         inference.matrix(), variables),
                variables);
  return document;
}

}  // namespace quadrat::bccd
