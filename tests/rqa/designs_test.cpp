#include "core/rqa/designs/designs.hpp"

#include <cmath>

#include "core/rqa/analysis.hpp"
#include "core/rqa/designs/flavours.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat::rqa::designs {
namespace {

class Designs : public test::OnEveryPath {
 protected:
  /// On seeded problems of awkward sizes. Each metric and precision is another program.
  static void expect_the_references_result(Parameters parameters,
                                           std::initializer_list<Index> sizes,
                                           Metric metric = Metric::euclidean,
                                           Precision precision = Precision::float32) {
    Index seed = 0;
    for (const Index size : sizes) {
      test::Dice dice(++seed + 7 * static_cast<Index>(parameters.design));
      const Delays delays{dice.between(1, 4), dice.between(1, 3)};
      Trajectories vectors{
          {generate(
               {.generator = Generator::weather, .length = size + delays.reach(), .seed = seed}),
           delays}};
      for (double& sample : vectors.first.samples) sample = std::round(sample);
      parameters.radius = dice.one_of({1.0, 3.0, 5.0, 40.0});
      parameters.metric = metric;
      parameters.precision = precision;
      parameters.compare = dice.one_of({Compare::less, Compare::at_most});
      parameters.theiler = dice.one_of<Index>({0, 1, 1, 9});
      parameters.image = 0;
      parameters.tile = dice.one_of<Index>({size / 4 + 1, 33, 64, 1000});
      const Problem problem(vectors, parameters);
      Context context = Context::on(device());
      Context plain({"reference"});
      const Result found = rqa::analyse(problem, {}, context);
      const Result wanted = finish(compute(problem, {}, plain), {}, plain);
      EXPECT_TRUE(found.lines == wanted.lines)
          << size << " vectors, " << name_of(kDesigns, parameters.design);
      EXPECT_EQ(to_json(found.summary), to_json(wanted.summary));
      EXPECT_EQ(found.parameters, wanted.parameters);
    }
  }
};
QUADRAT_ON_EVERY_PATH(Designs);

constexpr std::initializer_list<Index> kSizes{1, 2, 31, 33, 64, 65, 93, 130, 131, 200, 257};

TEST_P(Designs, EveryVariantOfTheOperators) {
  if (device().opencl == nullptr) return;
  const std::vector<Flavour> variants =
      flavours_of({.design = Design::operators, .unroll = 1, .strategy = Strategy::random});
  EXPECT_EQ(variants.size(), 10);
  for (const Flavour& one : variants)
    expect_the_references_result(
        {.design = Design::operators, .layout = one.layout, .matrix = one.form, .reuse = one.reuse},
        kSizes);
}

TEST_P(Designs, TheSparseMatrixAndTheGrids) {
  if (device().opencl == nullptr) return;
  expect_the_references_result({.design = Design::operators, .matrix = Form::sparse}, kSizes);
  expect_the_references_result({.design = Design::grid_atomics}, kSizes);
  expect_the_references_result({.design = Design::grid_sorting}, kSizes);
}

TEST_P(Designs, UnrolledUnoptimisedAndInOtherArithmetic) {
  if (device().opencl == nullptr) return;
  expect_the_references_result({.design = Design::e, .unroll = 32}, kSizes, Metric::maximum,
                               Precision::float64);
  expect_the_references_result({.design = Design::grid_sorting, .optimiser = false}, kSizes,
                               Metric::manhattan);
}

TEST_P(Designs, ChangingFlavoursFromTileToTile) {
  if (device().opencl == nullptr) return;
  expect_the_references_result(
      {.design = Design::operators, .unroll = 1, .strategy = Strategy::random}, kSizes);
  EXPECT_EQ((flavours_of({.design = Design::operators, .strategy = Strategy::random}).size()), 60);
}

TEST_P(Designs, AllKernelsSmallEnoughForASimulator) {
  if (device().opencl == nullptr) return;
  for (const Design design :
       {Design::a, Design::c, Design::d, Design::e, Design::grid_atomics, Design::grid_sorting})
    expect_the_references_result({.design = design}, {37, 41});
  expect_the_references_result(
      {.design = Design::operators, .matrix = Form::bit, .reuse = Reuse::recycled}, {37, 41});
  expect_the_references_result({.design = Design::operators, .matrix = Form::sparse}, {37, 41});
}

TEST_P(Designs, TheScalarBaselineAndTheKdTree) {
  if (device().kind != Device::Kind::cpu) return;
  for (const auto& [name, metric] : kMetrics) {
    for (const Precision precision : {Precision::float32, Precision::float64}) {
      expect_the_references_result({.design = Design::scalar}, kSizes, metric, precision);
      if (has_kd_tree())
        expect_the_references_result({.design = Design::kd_tree}, kSizes, metric, precision);
    }
  }
}

}  // namespace
}  // namespace quadrat::rqa::designs
