#include "audit/bccd.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/bccd/analysis.hpp"
#include "core/bccd/copula/margins.hpp"
#include "files/bccd.hpp"

namespace quadrat::bccd {
namespace {

using audit::AuditedFile;
using audit::expect;

/// The marks must be those of an ancestral graph, and each must have its reliability.
void check_marks(const PartialResult& stored, const Document& content) {
  const Index size = stored.data.size();
  const double threshold = stored.parameters.at("threshold");
  const auto mark = [&](Variable a, Variable b) {
    return static_cast<Mark>(stored.adjacency[a * size + b]);
  };
  const bool is_result = content.kind == kResultKind;
  if (is_result) content.require<double>("causes", {size, size});
  const Constraints none(size);
  AncestralCheck check(size, none);
  MixedGraph graph(size);
  for (Variable a = 0; a < size; ++a) {
    for (Variable b = 0; b < size; ++b) {
      const double no_edge = stored.no_edge[a * size + b];
      expect((mark(a, b) == Mark::none) == (mark(b, a) == Mark::none) &&
                 no_edge == stored.no_edge[b * size + a] && 0 <= no_edge && no_edge <= 1 &&
                 (a != b || mark(a, b) == Mark::none),
             "its edge between {} and {} is impossible", stored.data.names[a],
             stored.data.names[b]);
      const double causes = is_result ? content.values_of<double>("causes")[b * size + a] : 0;
      expect(!is_result || ((mark(a, b) == Mark::tail) == (causes > threshold) &&
                            (mark(a, b) == Mark::arrowhead) == (-causes > threshold)),
             "its mark at {} from {} does not go with its reliability", stored.data.names[b],
             stored.data.names[a]);
      if (mark(a, b) != Mark::arrowhead || mark(b, a) == Mark::circle) continue;
      graph.set({a, b}, mark(b, a) == Mark::tail ? EdgeType::forward : EdgeType::bidirected);
      expect(check.accepts(graph, {a, b}), "its edge from {} to {} closes a cycle",
             stored.data.names[a], stored.data.names[b]);
    }
  }
}

/// Two columns without ties or gaps have the correlation of their values or of their normal scores.
void check_some_correlations(AuditedFile& file, const TableView& source,
                             const Correlations& stored) {
  const Table table = source.load();
  const Index size = stored.size();
  const auto scales_of = [&](Index x) {
    std::vector<double> values;
    values.reserve(table.rows());
    for (Index row = 0; row < table.rows(); ++row) values.push_back(table.values[row * size + x]);
    if (has_gap(values)) return std::vector<std::vector<double>>();
    std::vector<double> scores = values;
    if (!to_normal_scale(scores, size).latent.empty()) return std::vector<std::vector<double>>();
    standardise(values);
    standardise(scores);
    return std::vector{std::move(values), std::move(scores)};
  };
  for (const Index entry :
       file.sample({0, size * size}, 3e-7 * static_cast<double>(source.rows), 0.5)) {
    std::vector<double> possible;
    for (const std::vector<double>& x : scales_of(entry / size)) {
      for (const std::vector<double>& y : scales_of(entry % size))
        possible.push_back(std::inner_product(x.begin(), x.end(), y.begin(), 0.0) /
                           static_cast<double>(source.rows));
    }
    const auto distance = [&](double value) { return std::abs(value - stored.matrix[entry]); };
    if (!possible.empty())
      expect_correlation(stored, entry, std::ranges::min(possible, {}, distance));
  }
}

/// Returns the correlations of the resamples.
std::vector<double> check_all_correlations(AuditedFile& file, const TableView& source,
                                           const Correlations& stored, Parameters parameters) {
  parameters.samples.reset();
  Problem again({source}, parameters, file.cpu());
  for (Index entry = 0; entry < std::ssize(stored.matrix); ++entry)
    expect_correlation(stored, entry, again.data.matrix[entry]);
  const auto is_near = [](double a, double b) { return is_within(a, b, 1e-6); };
  expect(std::ranges::equal(stored.information, again.data.information, is_near) &&
             std::ranges::equal(stored.autocorrelation, again.data.autocorrelation, is_near),
         "its input gives other effective sample sizes");
  return std::move(again.resamples);
}

/// The search gives the same bits from the same correlations. What the input would be needed for is
/// taken from the file, if that has not come along.
void examine_default(AuditedFile& file, const PartialResult& stored) {
  check_marks(stored, file.content());
  const auto parameters = from_record<Parameters>(file.parameters());
  Problem problem(stored.data, parameters);
  expect(stored.data.dropped_rows == 0, "it says that rows were dropped");
  // No sample can vouch for the search, so a small graph is searched again however long it took.
  const double seconds = estimate({stored.data.samples, stored.data.size()}, parameters).seconds;
  const bool is_whole = seconds <= file.budget_seconds() || file.affords_whole(seconds);
  if (file.has_inputs()) {
    const TableView source = table_behind(file, stored.data);
    if (!check_given_matrix(source, stored.data)) {
      expect(source.rows == stored.data.samples, "its input has {} rows", source.rows);
      if (is_whole)
        problem.resamples = check_all_correlations(file, source, stored.data, parameters);
      if (!is_whole) check_some_correlations(file, source, stored.data);
    }
  }
  if (!is_whole) return;
  PartialResult scores = compute(std::move(problem), file.cpu());
  Document again = file.content().kind == kScoresKind
                       ? scores_document(std::move(scores))
                       : result_document(finish(std::move(scores), parameters, file.cpu()));
  if (file.has_inputs()) {
    file.expect_same(std::move(again));
    return;
  }
  for (const auto& [name, array] : file.content().arrays) {
    if (name.ends_with("_stability") || name == "resampled_correlation") again.arrays[name] = array;
  }
  file.expect_consistent(std::move(again));
}

}  // namespace

TableView table_behind(const AuditedFile& file, const Correlations& stored) {
  TableView source = reopen_table(file.input(0));
  expect(source.names == stored.names, "its variables are not the columns of {}", source.name);
  return source;
}

PartialResult scores_behind(const AuditedFile& file) {
  const std::string& path = file.input(0).path;
  Document scores = read_document(path).content;
  require_kind(path, scores, kScoresKind, "bccd-score");
  expect(scores.parameters.at("variables") == file.parameters().at("variables"),
         "it has not the variables of its input");
  return to_partial_result(std::move(scores), path);
}

void expect_correlation(const Correlations& stored, Index entry, double found) {
  expect(is_within(stored.matrix[entry], found, 1e-6),
         "its correlation[{},{}] is {}, where its input gives {}", entry / stored.size(),
         entry % stored.size(), stored.matrix[entry], found);
}

bool check_given_matrix(const TableView& source, const Correlations& stored) {
  const Index size = stored.size();
  if (source.rows != size) return false;
  const Table table = source.load();
  const auto cell = [&](Index i, Index j) { return table.values[i * size + j]; };
  const auto is_mirrored = [&](Index i) {
    return is_within(cell(i, 0), cell(0, i), 1e-6 * std::sqrt(cell(0, 0)) * std::sqrt(cell(i, i)));
  };
  if (!std::ranges::all_of(std::views::iota(Index{0}, size), is_mirrored)) return false;
  for (Index entry = 0; entry < size * size; ++entry) {
    const auto [i, j] = std::pair(entry / size, entry % size);
    expect_correlation(stored, entry, cell(i, j) / std::sqrt(cell(i, i)) / std::sqrt(cell(j, j)));
  }
  return true;
}

void examine_scores(AuditedFile& file) {
  const PartialResult stored = to_partial_result(file.content(), file.path());
  if (stored.is_published()) {
    examine_published_scores(file, stored);
  } else {
    examine_default(file, stored);
  }
}

void examine_result(AuditedFile& file) {
  PartialResult stored = to_partial_result(file.content(), file.path());
  if (stored.is_published()) {
    examine_published_result(file, std::move(stored));
  } else if (!file.is_made_by("bccd-infer")) {
    examine_default(file, stored);
  } else {
    check_marks(stored, file.content());
    PartialResult scores = scores_behind(file);
    expect(scores.data.matrix == stored.data.matrix, "its correlations are not those of its input");
    if (file.affords_whole(0))
      file.expect_same(result_document(
          finish(std::move(scores), from_record<Parameters>(file.parameters()), file.cpu())));
  }
}

}  // namespace quadrat::bccd
