#include "core/rqa/analysis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/rqa/comparison.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/lines.hpp"
#include "core/series/generators.hpp"
#include "rqa/brute_force.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat::rqa {

// NOLINTNEXTLINE(misc-use-anonymous-namespace): GoogleTest looks for it beside the type
static std::ostream& operator<<(std::ostream& out, const Histogram::Bin& bin) {
  return out << bin.length << ':' << bin.count;
}

namespace {

using test::Execution;

/// The definition knows no rounded ties.
Problem make_problem(std::vector<double> samples, Delays delays, Parameters parameters) {
  parameters.ties = Ties::exact;
  return {{{std::move(samples), delays}}, parameters};
}

Problem random_problem(test::Dice& dice, Index vectors, Delays delays, Metric metric,
                       Precision precision) {
  const auto generator =
      dice.one_of({Generator::uniform, Generator::weather, Generator::rossler, Generator::cauchy});
  std::vector<double> samples = generate(
      {.generator = generator, .length = vectors + delays.reach(), .seed = dice.between(0, 999)});
  Parameters parameters{.metric = metric, .precision = precision};
  if (dice.between(0, 2) == 0) {
    // Readings in tenths put many distances on the radius, where only the rounding decides.
    for (double& sample : samples) sample = std::round(sample * 10) / 10;
    parameters.radius = dice.one_of({0.3, 0.5, 1.3});
  } else {
    parameters.radius_fraction = dice.one_of({0.0, 0.02, 0.1, 0.2, 0.3, 0.5, 2.0});
  }
  parameters.theiler = dice.one_of<Index>({0, 1, 1, 2, 33, 130, vectors, vectors + 5});
  parameters.image = dice.one_of<Index>({0, 1, 7, 50, 256});
  return make_problem(std::move(samples), delays, parameters);
}

Problem random_problem(test::Dice& dice, Index vectors) {
  const Delays delays{dice.between(1, 6), dice.one_of<Index>({1, 2, 7, 70})};
  const Metric metric = dice.one_of({Metric::euclidean, Metric::maximum, Metric::manhattan});
  return random_problem(dice, vectors, delays, metric,
                        dice.one_of({Precision::float32, Precision::float64}));
}

/// Whole numbers half of the time, which makes many distances tie.
Embedding random_vectors(test::Dice& dice, Index vectors, Delays delays, Index columns,
                         bool has_gaps) {
  const Index length = vectors + delays.reach();
  std::vector<double> samples =
      generate({.generator = dice.one_of({Generator::weather, Generator::normal}),
                .length = length * columns,
                .seed = dice.between(0, 999)});
  if (dice.between(0, 1) == 0)
    std::ranges::transform(samples, samples.begin(), [](double x) { return std::round(x); });
  // The first vector stays whole.
  for (Index gaps = has_gaps && vectors > 1 ? 3 : 0; gaps > 0; --gaps)
    samples[dice.between((delays.reach() + 1) * columns, length * columns - 1)] = std::nan("");
  return {std::move(samples), delays, columns};
}

/// With any of the options, whether or not they make sense together.
Problem elaborate_problem(test::Dice& dice, std::initializer_list<Index> sizes) {
  const Delays delays{dice.between(1, 3), dice.one_of<Index>({1, 5})};
  const bool has_gaps = dice.between(0, 3) == 0;
  Trajectories vectors{
      random_vectors(dice, dice.one_of(sizes), delays, dice.one_of<Index>({1, 1, 3}), has_gaps),
      dice.one_of({Pairing::none, Pairing::cross, Pairing::joint})};
  if (vectors.pairing == Pairing::cross)
    vectors.second =
        random_vectors(dice, dice.one_of(sizes), delays, vectors.first.columns, has_gaps);
  if (vectors.pairing == Pairing::joint)
    vectors.second =
        random_vectors(dice, vectors.first.vectors(), delays, dice.between(1, 2), has_gaps);

  Parameters near{.metric = dice.one_of({Metric::euclidean, Metric::maximum, Metric::manhattan}),
                  .compare = dice.one_of({Compare::less, Compare::at_most}),
                  .precision = dice.one_of({Precision::float32, Precision::float64}),
                  .ties = Ties::exact};
  const Index kind = dice.between(0, 3);
  if (kind <= 1) near.radius = dice.one_of({0.0, 2.0, 3.0, 7.0});
  if (kind == 1) near.inner_radius = std::min(1.0, near.radius.value_or(0));
  if (kind == 2) near.rate = dice.one_of({0.0, 0.03, 0.4, 1.0});
  if (kind == 3)
    near.neighbours =
        dice.between(1, std::max<Index>(1, vectors.first.vectors() - (has_gaps ? 9 : 0)));
  Context context;
  if (near.needs_fitting()) fit_thresholds(vectors, near, context);
  Problem problem(std::move(vectors), near);
  Parameters& lines = problem.matrix.parameters;
  lines.theiler = dice.one_of<Index>({0, 0, 1, 5, 70, 1000});
  lines.image = dice.one_of<Index>({0, 7, 256});
  lines.theiler_lines = dice.one_of({TheilerLines::diagonal, TheilerLines::both});
  lines.border = dice.one_of({Border::keep, Border::drop, Border::drop_white});
  lines.recurrence_times = dice.between(0, 2) == 0;
  lines.trend = dice.between(0, 2) == 0;
  return problem;
}

PartialLines detect(Problem problem, Shard shard, const Execution& execution, bool stored = false) {
  problem.matrix = execution.applied_to(problem.matrix);
  problem.matrix.parameters.specialise = execution.specialise;
  Context context = Context::on(execution.device);
  if (!stored) return detect_lines(problem.vectors, problem.matrix, shard, context);
  return detect_lines(build_submatrix(problem, shard, context), problem.matrix, context);
}

Lines analyse(const Problem& problem, const Execution& execution, Index shards = 1,
              bool stored = false) {
  PartialLines whole = detect(problem, {0, shards}, execution, stored);
  for (Index index = 1; index < shards; ++index)
    whole.join(detect(problem, {index, shards}, execution, stored));
  return std::move(whole).close(problem.matrix.parameters);
}

Lines by_definition(const Problem& problem) {
  return brute_force::lines(brute_force::matrix(problem.vectors, problem.matrix),
                            problem.matrix.parameters);
}

void expect_same(const Lines& found, const Lines& expected) {
  EXPECT_EQ(found.histograms.diagonal.bins(), expected.histograms.diagonal.bins());
  EXPECT_EQ(found.histograms.vertical.bins(), expected.histograms.vertical.bins());
  EXPECT_EQ(found.histograms.white.bins(), expected.histograms.white.bins());
  EXPECT_EQ(found.image.points, expected.image.points);
  EXPECT_EQ(found.points, expected.points);
  EXPECT_EQ(found.points_outside_theiler, expected.points_outside_theiler);
  EXPECT_EQ(found.times.bins(), expected.times.bins());
  EXPECT_EQ(found.diagonal_points, expected.diagonal_points);
}

class Analysis : public test::OnEveryPath {};

TEST_P(Analysis, GivesTheHistogramsOfThePyRqaManual) {
  const Problem problem = make_problem(
      {0.1, 0.5, 1.3, 0.7, 0.8, 1.4, 1.6, 1.2, 0.4, 1.1, 0.8, 0.2, 1.3}, {2, 2}, {.radius = 0.65});
  const Histograms found = analyse(problem, {device(), 4}).histograms;
  using Bins = std::vector<Histogram::Bin>;
  EXPECT_EQ(found.diagonal.bins(), (Bins{{1, 20}, {2, 4}, {3, 2}}));
  EXPECT_EQ(found.vertical.bins(), (Bins{{1, 27}, {2, 4}, {3, 2}, {4, 1}}));
  EXPECT_EQ(found.white.bins(), (Bins{{1, 10}, {2, 19}, {3, 4}, {4, 1}, {6, 2}}));
}

TEST_P(Analysis, EveryTilingAndShardCountOfASmallMatrix) {
  const Problem problem = make_problem(generate({.generator = Generator::weather, .length = 19}),
                                       {2, 2}, {.radius = 1.5, .theiler = 0, .image = 5});
  const Lines expected = by_definition(problem);
  for (Index tile = 1; tile <= 18; ++tile) {
    for (const Index shards : {1, 2, 3, 5, 17, 40}) {
      SCOPED_TRACE(fmt::format("tile {}, {} shards", tile, shards));
      expect_same(analyse(problem, {device(), tile}, shards), expected);
    }
  }
}

TEST_P(Analysis, AwkwardSizesMatchTheDefinition) {
  for (Index seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    const Problem problem = random_problem(
        dice,
        dice.one_of<Index>({1, 2, 7, 31, 32, 33, 63, 64, 65, 93, 127, 128, 129, 257, 300, 515}));
    const Execution execution{device(dice.between(1, 3)),
                              dice.one_of<Index>({17, 32, 63, 64, 65, 100, 128, 256, 1000})};
    const Index shards = dice.between(1, 4);
    expect_same(analyse(problem, execution, shards, seed % 3 == 0), by_definition(problem));
  }
}

TEST_P(Analysis, EveryKindOfMatrixMatchesTheDefinition) {
  for (Index seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    const Problem problem = seed % 25 == 0 ? elaborate_problem(dice, {530, 1030})
                                           : elaborate_problem(dice, {1, 2, 33, 64, 65, 93, 130});
    const Execution execution{device(dice.between(1, 3)), dice.one_of<Index>({17, 64, 100, 1000})};
    const bool stored = seed % 2 == 1 && !problem.matrix.parameters.needs_column_scan();
    expect_same(analyse(problem, execution, dice.between(1, 4), stored), by_definition(problem));
  }
}

TEST_P(Analysis, AJointMatrixOfNeighboursSmallEnoughForASimulator) {
  test::Dice dice(0);
  Trajectories vectors = paired(random_vectors(dice, 75, {2, 3}, 2, true), Pairing::joint,
                                random_vectors(dice, 75, {2, 3}, 1, false), "");
  const Parameters parameters{.neighbours = 30, .ties = Ties::exact};
  Context context;
  fit_thresholds(vectors, parameters, context);
  const Problem problem(vectors, parameters);
  for (const bool specialise : {false, true})
    expect_same(analyse(problem, {device(), 40, specialise}), by_definition(problem));
}

TEST_P(Analysis, OtherWorkGroupsSmallEnoughForASimulator) {
  const Problem problem = make_problem(generate({.generator = Generator::weather, .length = 90}),
                                       {2, 3}, {.radius = 2});
  Device shaped = device();
  shaped.settings = {{"rqa-rows", 2}, {"rqa-words", 8}, {"rqa-tracks", 64}};
  expect_same(analyse(problem, {shaped, 50, true}), by_definition(problem));
}

TEST_P(Analysis, ARoughDistanceNeverDecidesACellOnTheRadius) {
  for (Index seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    Problem problem = random_problem(dice, 100);
    // Two far clusters, so that centring cannot save the digits of either.
    std::vector<double>& samples = problem.vectors.first.samples;
    const double gap = dice.one_of({0.0, 30.0, 1e3, 1e5});
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] += 2 * i < samples.size() ? gap : -gap;
    const Comparison<double> plain(problem.vectors.factors()[0], problem.matrix.parameters.metric,
                                   0);
    const double distance = plain.distance(dice.between(0, 20), dice.between(0, 20));
    problem.matrix.parameters.radius =
        (problem.matrix.parameters.metric == Metric::euclidean ? std::sqrt(distance) : distance) *
        (1 + dice.one_of({0.0, 1e-15, -1e-15, 1e-7, -1e-7}));
    expect_same(analyse(problem, {device()}), by_definition(problem));
  }
}

TEST_P(Analysis, LargeTilesMatchTheDefinition) {
  for (Index seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    const Problem problem = random_problem(dice, dice.one_of<Index>({1024, 1500, 2049, 2200}));
    const Execution execution{device(), dice.one_of<Index>({700, 1024, 1091, 4096})};
    expect_same(analyse(problem, execution, dice.between(1, 2)), by_definition(problem));
  }
}

TEST_P(Analysis, ChoppyTracksAndLongRunsInOneTile) {
  // Noise, which is counted by erosion, around a plateau whose runs outlast the erosion and the
  // counts in local memory. A row is longer than 64 words.
  std::vector<double> samples = generate({.generator = Generator::uniform, .length = 4400});
  std::fill(samples.begin() + 1700, samples.begin() + 2800, 0.5);
  const Problem problem = make_problem(samples, {1, 1}, {.radius = 0.15});
  expect_same(analyse(problem, {device(), 4200}), by_definition(problem));
}

TEST_P(Analysis, ErosionStopsAtTheWidthOfAWord) {
  // Choppy where the scanner samples, and elsewhere runs of 65 to 67 cells.
  std::vector<double> samples;
  for (Index i = 0; samples.size() < 1200; ++i)
    samples.resize(samples.size() + (i % 70 < 66 ? 1 : 65 + i % 3), static_cast<double>(i % 2));
  const Problem problem = make_problem(samples, {1, 1}, {.radius = 0.5});
  expect_same(analyse(problem, {device(), 2000}), by_definition(problem));
}

TEST_P(Analysis, ACrowdedTileSmallEnoughForASimulator) {
  const Problem problem = make_problem(generate({.generator = Generator::uniform, .length = 175}),
                                       {2, 3}, {.radius = 0.5, .image = 4});
  expect_same(analyse(problem, {device(), 135, true}), by_definition(problem));
}

TEST_P(Analysis, SpecialisedKernelsMatchTheDefinition) {
  test::Dice dice(7);
  for (const auto& [delays, metric, precision] :
       {std::tuple{Delays{5, 3}, Metric::euclidean, Precision::float32},
        std::tuple{Delays{2, 31}, Metric::maximum, Precision::float64},
        std::tuple{Delays{3, 40}, Metric::manhattan, Precision::float32},
        std::tuple{Delays{30, 1}, Metric::euclidean, Precision::float64}}) {
    for (const Index vectors : {1, 93, 300}) {
      const Problem problem = random_problem(dice, vectors, delays, metric, precision);
      expect_same(analyse(problem, {device(), 131, true}), by_definition(problem));
    }
  }
}

TEST_P(Analysis, EachShardIsTheReferencesShard) {
  for (Index seed = 0; seed < 12; ++seed) {
    test::Dice dice(seed);
    const Problem problem = random_problem(dice, 200);
    const Shard shard{seed % 3, 3};
    const PartialLines expected =
        detect(problem, shard, {choose_device({.device = "reference", .threads = 1}, 0)});
    EXPECT_TRUE(detect(problem, shard, {device(), 45}, seed % 2 == 0) == expected)
        << "seed " << seed;
  }
}

TEST_P(Analysis, AStoredMatrixHoldsTheCellsOfTheDefinition) {
  const Problem problem = make_problem(generate({.generator = Generator::uniform, .length = 205}),
                                       {2, 3}, {.radius = 0.4, .tile = 37});
  const brute_force::Cells expected = brute_force::matrix(problem.vectors, problem.matrix);
  Context context = Context::on(device());
  const BitMatrix bits = build_submatrix(problem, {1, 3}, context);
  ASSERT_GT(bits.rows(), 37);
  for (Index i = 0; i < bits.rows(); ++i) {
    for (Index j = 0; j < bits.columns(); ++j) {
      ASSERT_EQ(bits.get(i, j), expected[bits.tile().rows.begin + i][bits.tile().columns.begin + j])
          << i << ", " << j;
    }
  }
}

TEST_P(Analysis, TheUnitOfTheSeriesDoesNotMatter) {
  // The squares of these values are beyond float64, let alone float32.
  const std::vector<double> samples = generate({.generator = Generator::weather, .length = 90});
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    const Lines expected =
        by_definition(make_problem(samples, {3, 2}, {.radius = 2.5, .precision = precision}));
    for (const int exponent : {-900, 900}) {
      std::vector<double> scaled = samples;
      for (double& sample : scaled) sample = std::ldexp(sample, exponent);
      const Problem problem = make_problem(
          scaled, {3, 2}, {.radius = std::ldexp(2.5, exponent), .precision = precision});
      expect_same(analyse(problem, {device()}), expected);
    }
  }
}

TEST_P(Analysis, ASpikeWhoseSquareOverflowsRecursOnlyWithItself) {
  std::vector<double> samples = generate({.generator = Generator::uniform, .length = 70});
  samples[20] = 1e300;
  samples[50] = -1e300;
  const Problem problem = make_problem(samples, {2, 1}, {.radius = 0.4});
  expect_same(analyse(problem, {device()}), by_definition(problem));
}

QUADRAT_ON_EVERY_PATH(Analysis);

TEST(CountedCells, AreThoseOfWholeVectorsOutsideTheWindow) {
  for (Index seed = 0; seed < 100; ++seed) {
    test::Dice dice(seed);
    Problem problem = elaborate_problem(dice, {1, 2, 33, 93});
    problem.matrix.parameters = {.radius = 1e9,
                                 .joint_radius = 1e9,
                                 .theiler = problem.matrix.parameters.theiler,
                                 .rr = RateRule::outside};
    EXPECT_EQ(counted_cells(problem.matrix.shape(), problem.matrix.parameters, &problem.vectors),
              by_definition(problem).points_outside_theiler)
        << seed;
  }
}

TEST(Paths, IncludeOpenCl) {
  EXPECT_TRUE(test::all_paths().back().label.starts_with("opencl"))
      << "install PoCL, or './run build' will";
}

TEST(Comparison, RefusesARadiusThatThePrecisionCannotHold) {
  EXPECT_THAT(
      [] {
        make_problem({1e30, 0, 1e-30}, {1, 1}, {.radius = 2e-30, .precision = Precision::float32});
      },
      test::refuses("too small", "float32"));
}

TEST(BuildSubmatrix, RefusesTooManyCellsBeforeTheWork) {
  const Problem problem = make_problem(std::vector<double>(200'000), {1, 1}, {.radius = 1});
  EXPECT_THAT([&] { detect(problem, {}, {}, true); }, test::refuses("can be stored", "4 shards"));
}

}  // namespace
}  // namespace quadrat::rqa
