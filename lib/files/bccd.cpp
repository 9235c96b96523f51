#include "files/bccd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace quadrat::bccd {
namespace {

/// The kind and three variables.
constexpr Index kStatementColumns = 4;

void store_statements(Document& document, const std::vector<ScoredStatement>& statements) {
  std::vector<Index> contents;
  std::vector<double> probabilities;
  std::vector<Index> sets;
  contents.reserve(statements.size() * kStatementColumns);
  probabilities.reserve(statements.size());
  sets.reserve(statements.size() * kMaxSetSize);
  for (const auto& [statement, probability, set] : statements) {
    contents.insert(contents.end(),
                    {static_cast<Index>(statement.kind), statement.a, statement.b, statement.c});
    probabilities.push_back(probability);
    sets.insert(sets.end(), set.begin(), set.end());
  }
  document.arrays["statement"] = as_matrix(std::move(contents), kStatementColumns);
  document.arrays["statement_probability"] = as_vector(std::move(probabilities));
  document.arrays["statement_set"] = as_matrix(std::move(sets), kMaxSetSize);
}

template <class Element>
void store_if_any(Document& document, const std::string& name, std::vector<Element> values,
                  Index columns) {
  if (!values.empty()) document.arrays[name] = as_matrix(std::move(values), columns);
}

/// Takes what only the default method stores.
void take_graph_and_resamples(Document& document, PartialResult& scores) {
  const Index variables = scores.data.size();
  scores.adjacency = document.take<Index>("adjacency", {variables, variables});
  if (document.arrays.contains("information")) {
    scores.data.information = document.take<double>("information", {variables});
    scores.data.autocorrelation = document.take<double>("autocorrelation", {variables});
  }
  const Index resamples =
      document.kind == kScoresKind ? from_record<Parameters>(document.parameters).bootstrap : 0;
  if (resamples > 0)
    scores.resamples =
        document.take<double>("resampled_correlation", {resamples * variables, variables});
  const auto is_mark = [](Index mark) {
    return 0 <= mark && mark <= static_cast<Index>(Mark::tail);
  };
  const auto is_correlation = [](double value) { return std::abs(value) <= 1 + 1e-6; };
  if (variables < 2 || scores.data.samples < kMinSamples ||
      !std::ranges::all_of(scores.adjacency, is_mark) ||
      !std::ranges::all_of(
          std::array{&scores.data.matrix, &scores.data.information, &scores.data.autocorrelation,
                     &scores.resamples},
          [&](const auto* values) { return std::ranges::all_of(*values, is_correlation); }))
    throw InputError("a mark or a correlation is out of range");
}

bool is_sound(const ScoredStatement& item, Index variables) {
  const auto [kind, a, b, c] = item.statement;
  const auto exists = [&](Variable x) { return x >= 0 && x < variables; };
  return kind <= Kind::no_edge && exists(a) && exists(b) && a != b &&
         (kind == Kind::cause_or ? exists(c) && b < c && a != c : c == kNone) &&
         item.probability > 0 &&
         std::ranges::all_of(item.set, [&](Variable x) { return exists(x) || x == kNone; });
}

}  // namespace

Document scores_document(PartialResult scores) {
  const Index variables = scores.data.size();
  Document document{std::string(kScoresKind), scores.parameters, scores.summary()};
  store_statements(document, scores.statements);
  document.arrays["names"] = as_vector(std::move(scores.data.names));
  document.arrays["correlation"] = as_matrix(std::move(scores.data.matrix), variables);
  document.arrays["no_edge"] = as_matrix(std::move(scores.no_edge), variables);
  if (!scores.data.information.empty()) {
    document.arrays["information"] = as_vector(std::move(scores.data.information));
    document.arrays["autocorrelation"] = as_vector(std::move(scores.data.autocorrelation));
  }
  store_if_any(document, "adjacency", std::move(scores.adjacency), variables);
  store_if_any(document, "resampled_correlation", std::move(scores.resamples), variables);
  return document;
}

PartialResult to_partial_result(Document document, const std::string& path) {
  return decoding(path, [&] {
    const Index variables = document.parameters.at("variables");
    const Index count = document.summary.at("statements");
    document.require<Index>("statement", {count, kStatementColumns});
    document.require<double>("statement_probability", {count});
    document.require<Index>("statement_set", {count, kMaxSetSize});
    PartialResult scores{document.parameters,
                         {document.take<std::string>("names", {variables}),
                          document.take<double>("correlation", {variables, variables}),
                          document.parameters.at("samples"), document.summary.at("dropped_rows")},
                         document.take<double>("no_edge", {variables, variables}),
                         statements_in(document)};
    if (!scores.is_published()) take_graph_and_resamples(document, scores);
    for (int size = 2; size <= kMaxSetSize && scores.is_published(); ++size)
      scores.sets[size] = document.summary.at(fmt::format("sets_of_{}", size));
    if (variables > kMaxVariables || !document.parameters.at("threshold").is_number() ||
        !std::ranges::all_of(scores.statements,
                             [&](const auto& item) { return is_sound(item, variables); }))
      throw InputError("a parameter or a statement is out of range");
    return scores;
  });
}

std::vector<ScoredStatement> statements_in(const Document& document) {
  const auto variable = [](Index value) { return static_cast<Variable>(value); };
  auto content = document.values_of<Index>("statement").begin();
  auto member = document.values_of<Index>("statement_set").begin();
  std::vector<ScoredStatement> statements;
  statements.reserve(document.values_of<double>("statement_probability").size());
  for (const double probability : document.values_of<double>("statement_probability")) {
    ScoredStatement& item = statements.emplace_back(
        ScoredStatement{{static_cast<Kind>(content[0]), variable(content[1]), variable(content[2]),
                         variable(content[3])},
                        probability});
    content += kStatementColumns;
    for (Variable& place : item.set) place = variable(*member++);
  }
  return statements;
}

Document result_document(Result result) {
  const Index variables = result.scores.data.size();
  Document document{std::string(kResultKind), std::move(result.parameters),
                    std::move(result.summary), scores_document(std::move(result.scores)).arrays};
  Arrays& arrays = document.arrays;
  arrays["statement_accepted"] = as_vector(std::move(result.accepted));
  arrays["causes"] = as_matrix(std::move(result.causes), variables);
  arrays["adjacency"] = as_matrix(std::move(result.adjacency), variables);
  if (!result.contradicted.empty())
    arrays["contradicted"] = as_vector(std::move(result.contradicted));
  store_if_any(document, "edge_stability", std::move(result.stability.edge), variables);
  store_if_any(document, "arrowhead_stability", std::move(result.stability.arrowhead), variables);
  store_if_any(document, "tail_stability", std::move(result.stability.tail), variables);
  return document;
}

}  // namespace quadrat::bccd
