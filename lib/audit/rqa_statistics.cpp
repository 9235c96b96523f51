#include "audit/rqa_statistics.hpp"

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
  const Matrix& matrix = problem.matrix;
  if (!matrix.parameters.network && !matrix.parameters.max_lag) return;
  Measurement found = further_measures(problem.vectors, matrix, file.cpu());
  Document derived = file.content();
  derived.summary.update(found.measures);
  found.arrays.merge(derived.arrays);
  derived.arrays = std::move(found.arrays);
  file.expect_consistent(std::move(derived));
  if (!matrix.parameters.network) return;

  const Index nodes = matrix.vectors;
  const double cells_each =
      static_cast<double>(nodes) * (1 + found.measures.at("mean_degree").get<double>());
  if (!(plain.seconds_per_cell * cells_each <= file.budget_seconds())) return;
  for (const Index node : file.sample({0, nodes}, plain.seconds_per_cell * cells_each, 0.25)) {
    const NodeCounts counts = reference::count_at_node(plain.cells, nodes, node);
    expect_element("degree", node,
                   static_cast<double>(stored_vector<Index>(file, "degree", nodes)[node]),
                   static_cast<double>(counts.degree));
    if (counts.degree > 0)
      expect_element("local_clustering", node,
                     stored_vector<double>(file, "local_clustering", nodes)[node],
                     local_clustering(counts));
  }
}

}  // namespace quadrat::rqa
