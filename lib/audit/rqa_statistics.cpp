#include "audit/rqa_statistics.hpp"

#include <cmath>

#include "core/base/numbers.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/network.hpp"
#include "core/rqa/significance.hpp"

namespace quadrat::rqa {
namespace {

template <class Number>
const std::vector<Number>& stored_vector(const audit::AuditedFile& file, const std::string& name,
                                         Index size) {
  file.content().require<Number>(name, {size});
  return file.content().values_of<Number>(name);
}

void expect_element(const std::string& name, Index place, double stored, double found) {
  audit::expect(is_same_value(stored, found, 0),
                "its {}[{}] is {}, where computing it again gives {}", name, place, stored, found);
}

void expect_measurement(const audit::AuditedFile& file, Measurement found) {
  Document derived = file.content();
  derived.summary.update(found.measures);
  found.arrays.merge(derived.arrays);
  derived.arrays = std::move(found.arrays);
  file.expect_consistent(std::move(derived));
}

/// The assortativity needs the edges too, which a file does not hold.
void check_network_against_its_nodes(const audit::AuditedFile& file, const Problem& problem) {
  const Index count = problem.matrix.vectors;
  const std::vector<Index>& degrees = stored_vector<Index>(file, "degree", count);
  const std::vector<double>& clustering = stored_vector<double>(file, "local_clustering", count);
  std::vector<NodeCounts> nodes(count);
  for (Index node = 0; node < count; ++node) {
    const Index degree = nodes[node].degree = degrees[node];
    const double share = is_missing(clustering[node]) ? 0 : clustering[node];
    audit::expect(degree >= 0 && degree < count && share >= 0 && share <= 1,
                  "its node {} has a degree or a clustering that is out of range", node);
    nodes[node].edges.common_neighbours =
        std::llround(share * static_cast<double>(degree * (degree - 1)));
  }
  Measurement found = network_measures(nodes, problem.vectors.whole_rows());
  found.measures.erase("assortativity");
  expect_measurement(file, std::move(found));
}

void check_sample_of_nodes(audit::AuditedFile& file, Index nodes, const PlainMatrix& plain) {
  const std::vector<Index>& degrees = stored_vector<Index>(file, "degree", nodes);
  const std::vector<double>& clustering = stored_vector<double>(file, "local_clustering", nodes);
  const double row_seconds = plain.seconds_per_cell * static_cast<double>(nodes);
  for (const Index node : file.sample({0, nodes}, row_seconds, 0.1)) {
    Index degree = 0;
    for (Index other = 0; other < nodes; ++other)
      degree += other != node && plain.cells(node, other) ? 1 : 0;
    expect_element("degree", node, static_cast<double>(degrees[node]), static_cast<double>(degree));
  }
  // A node's clustering needs the row of each of its neighbours.
  const double node_seconds =
      row_seconds * (1 + file.content().summary.at("mean_degree").get<double>());
  if (!(node_seconds <= file.budget_seconds())) return;
  for (const Index node : file.sample({0, nodes}, node_seconds, 0.25)) {
    const NodeCounts counts = reference::count_at_node(plain.cells, nodes, node);
    if (counts.degree > 0)
      expect_element("local_clustering", node, clustering[node], local_clustering(counts));
  }
}

}  // namespace

void check_significance(const audit::AuditedFile& file, const Matrix& matrix) {
  const Parameters& parameters = matrix.parameters;
  if (!parameters.surrogates) return;
  Document derived = file.content();
  Record& summary = derived.summary;
  for (const std::string& name : tested_measures(parameters)) {
    const std::array members =
        Significance(summary.at(summary.contains("tested_rows") ? name + "_tested" : name),
                     stored_vector<double>(file, "surrogate_" + name, *parameters.surrogates),
                     parameters.confidence_level.value_or(1))
            .members();
    for (std::size_t k = 0; k < members.size(); ++k)
      summary[name + Significance::kEndings[k]] = members[k];
  }
  file.expect_consistent(std::move(derived));
}

void check_surrogates(audit::AuditedFile& file, const Problem& problem) {
  const Parameters& parameters = problem.matrix.parameters;
  if (!parameters.surrogates) return;
  const Index count = *parameters.surrogates;
  const SurrogateTest test(problem, file.cpu());
  const double seconds_each = estimate(problem.matrix).seconds / static_cast<double>(count + 1);
  for (const Index number : file.sample({0, count}, seconds_each, 0.25)) {
    const SurrogateTest::Values values = test.measure(number, file.cpu());
    for (const std::string& measure : tested_measures(parameters)) {
      const std::string name = "surrogate_" + measure;
      expect_element(name, number, stored_vector<double>(file, name, count)[number],
                     mean_of_defined(values.at(measure)));
    }
  }
}

void check_further_measures(audit::AuditedFile& file, const Problem& problem,
                            const PlainMatrix& plain) {
  Matrix matrix = problem.matrix;
  // The estimate would count a network for each surrogate too.
  matrix.parameters.surrogates.reset();
  if (matrix.parameters.network) {
    check_network_against_its_nodes(file, problem);
    check_sample_of_nodes(file, matrix.vectors, plain);
    matrix.parameters.network = estimate(matrix).seconds <= file.budget_seconds();
  }
  if (matrix.parameters.network || matrix.parameters.max_lag)
    expect_measurement(file, further_measures(problem.vectors, matrix, file.cpu()));
}

}  // namespace quadrat::rqa
