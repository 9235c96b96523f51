#include "rqa/designs/designs.hpp"

#include <cmath>

#include "rqa/analysis.hpp"
#include "rqa/designs/kd_tree.hpp"
#include "rqa/files.hpp"
#include "series/generators.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat::rqa::designs {
namespace {

class Designs : public test::OnEveryPath {
 protected:
  /// On seeded problems of awkward sizes. Each metric and precision is another program.
  static void expect_the_references_result(const DesignOptions& options,
                                           std::initializer_list<Index> sizes,
                                           Metric metric = Metric::euclidean,
                                           Precision precision = Precision::float32) {
    Index seed = 0;
    for (const Index size : sizes) {
      test::Dice dice(++seed + 7 * static_cast<Index>(options.design));
      const Delays delays{dice.between(1, 4), dice.between(1, 3)};
      Trajectories vectors{
          {generate(
               {.generator = Generator::weather, .length = size + delays.reach(), .seed = seed}),
           delays}};
      for (double& sample : vectors.first.samples) sample = std::round(sample);
      const MatrixParameters matrix =
          matrix_parameters(vectors, {.radius = dice.one_of({1.0, 3.0, 5.0, 40.0}),
                                      .metric = metric,
                                      .precision = precision,
                                      .compare = dice.one_of({Compare::less, Compare::at_most})});
      const LineParameters lines{.theiler = dice.one_of<Index>({0, 1, 1, 9}), .image = 0};
      Phases phases;
      Record effort = Record::object();
      const Document found =
          analyse(vectors, matrix, lines, options,
                  {device(), dice.one_of<Index>({size / 4 + 1, 33, 64, 1000})}, phases, effort);
      const Execution plain{choose_device({.device = "reference"}, 0)};
      const Document wanted =
          result_document({matrix,
                           lines,
                           {},
                           detect_lines(vectors, matrix, {}, lines, plain, phases),
                           size * size});
      EXPECT_TRUE(found.arrays == wanted.arrays)
          << size << " vectors, design " << static_cast<int>(options.design);
      EXPECT_EQ(content_digest(found), content_digest(wanted));
    }
  }
};
QUADRAT_ON_EVERY_PATH(Designs);

constexpr std::initializer_list<Index> kSizes{1, 2, 31, 33, 64, 65, 93, 130, 131, 200, 257};

TEST_P(Designs, EveryVariantOfTheOperators) {
  if (device().opencl == nullptr) return;
  const std::vector<Flavour> variants =
      DesignOptions{.design = Design::operators, .unroll = 1, .strategy = Strategy::random}
          .flavours();
  EXPECT_EQ(variants.size(), 10);
  for (const Flavour& one : variants)
    expect_the_references_result({Design::operators, one.layout, one.form, one.reuse}, kSizes);
}

TEST_P(Designs, TheSparseMatrixAndTheGrids) {
  if (device().opencl == nullptr) return;
  expect_the_references_result({.design = Design::operators, .form = Form::sparse}, kSizes);
  expect_the_references_result({Design::grid_atomics}, kSizes);
  expect_the_references_result({Design::grid_sorting}, kSizes);
}

TEST_P(Designs, UnrolledUnoptimisedAndInOtherArithmetic) {
  if (device().opencl == nullptr) return;
  expect_the_references_result({.design = Design::e, .unroll = 32}, kSizes, Metric::maximum,
                               Precision::float64);
  expect_the_references_result({.design = Design::grid_sorting, .optimise = false}, kSizes,
                               Metric::manhattan);
}

TEST_P(Designs, ChangingFlavoursFromTileToTile) {
  if (device().opencl == nullptr) return;
  expect_the_references_result(
      {.design = Design::operators, .unroll = 1, .strategy = Strategy::random}, kSizes);
  EXPECT_EQ(
      (DesignOptions{.design = Design::operators, .strategy = Strategy::random}.flavours().size()),
      60);
}

TEST_P(Designs, AllKernelsSmallEnoughForASimulator) {
  if (device().opencl == nullptr) return;
  for (const Design design :
       {Design::a, Design::c, Design::d, Design::e, Design::grid_atomics, Design::grid_sorting})
    expect_the_references_result({design}, {37, 41});
  expect_the_references_result(
      {.design = Design::operators, .form = Form::bit, .reuse = Reuse::recycled}, {37, 41});
  expect_the_references_result({.design = Design::operators, .form = Form::sparse}, {37, 41});
}

TEST_P(Designs, TheScalarBaselineAndTheKdTree) {
  if (device().kind != Device::Kind::cpu) return;
  for (const auto& [name, metric] : kMetrics) {
    for (const Precision precision : {Precision::float32, Precision::float64}) {
      expect_the_references_result({Design::scalar}, kSizes, metric, precision);
      if (has_kd_tree()) expect_the_references_result({Design::kd_tree}, kSizes, metric, precision);
    }
  }
}

}  // namespace
}  // namespace quadrat::rqa::designs
