#include "core/rqa/analysis.hpp"
#include "core/series/generators.hpp"
#include "rqa/brute_force.hpp"
#include "support/paths.hpp"

namespace quadrat::rqa {
namespace {

class Statistics : public test::OnEveryPath {};

/// Counts the triangles at a node, and returns its degree and its local clustering.
std::pair<double, double> plain_node(const brute_force::Cells& cells, Index node) {
  std::vector<Index> neighbours;
  for (Index other = 0; other < std::ssize(cells); ++other) {
    if (other != node && cells[node][other]) neighbours.push_back(other);
  }
  double links = 0;
  for (const Index a : neighbours) {
    for (const Index b : neighbours) links += a != b && cells[a][b] ? 1 : 0;
  }
  const auto degree = static_cast<double>(neighbours.size());
  return {degree, degree < 2 ? 0 : links / (degree * (degree - 1))};
}

TEST_P(Statistics, TheNetworkAndTheProfileAreThoseOfTheDefinition) {
  for (const Index length : {9, 130, 1100}) {
    const Parameters parameters{
        .radius_fraction = 0.04, .ties = Ties::exact, .network = true, .max_lag = 5};
    const Problem problem(
        {{generate({.generator = Generator::weather, .length = length, .seed = length}), {2, 3}}},
        parameters);
    Context context = Context::on(device());
    const Result result = analyse(problem, {}, context);
    const brute_force::Cells cells = brute_force::matrix(problem.vectors, problem.matrix);
    const std::vector<double> degrees = as_reals(result.arrays.at("degree"));
    const std::vector<double> clustering = as_reals(result.arrays.at("local_clustering"));
    double points = 0;
    for (Index node = 0; node < std::ssize(cells); ++node) {
      const auto [degree, share] = plain_node(cells, node);
      ASSERT_EQ(degrees.at(node), degree) << length << ' ' << node;
      ASSERT_DOUBLE_EQ(clustering.at(node), share) << length << ' ' << node;
      points += node >= 2 && cells[node - 2][node] ? 1 : 0;
    }
    EXPECT_DOUBLE_EQ(as_reals(result.arrays.at("lag_rate")).at(5 + 2),
                     points / static_cast<double>(cells.size() - 2));
  }
}

TEST_P(Statistics, SurrogatesAndResamplesAreThoseOfTheReference) {
  const std::vector<double> samples = generate({.generator = Generator::rossler, .length = 149});
  using enum SurrogateMethod;
  for (const SurrogateMethod method : {iaaft, phase, shuffle, twin}) {
    Parameters parameters{.rate = 0.2, .surrogates = 3, .surrogate_method = method, .bootstrap = 9};
    if (method == phase) parameters.window = 60;
    Context plain = Context::on({.kind = Device::Kind::reference});
    Context context = Context::on(device());
    EXPECT_EQ(analyse({view(samples)}, parameters, context).summary.dump(),
              analyse({view(samples)}, parameters, plain).summary.dump());
  }
}

QUADRAT_ON_EVERY_PATH(Statistics);

}  // namespace
}  // namespace quadrat::rqa
