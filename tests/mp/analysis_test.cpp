#include "core/mp/analysis.hpp"

#include <cmath>
#include <limits>

#include "core/mp/cpu/strip.hpp"
#include "core/mp/motifs.hpp"
#include "core/mp/opencl/strips.hpp"
#include "core/mp/recurrence.hpp"
#include "mp/profiles.hpp"

namespace quadrat::mp {
namespace {

class Analysis : public test::OnEveryPath {};

TEST_P(Analysis, GivesTheKnownProfileAroundASpike) {
  const Problem problem =
      self_join({1, 5, 2, 8, 1e12, 3, 7, 4, 9, 2, 6, 1, 8, 5, 3, 7, 4, 9}, {.window = 4});
  PartialProfile found = profile_of(problem, {device()});
  found.of_rows.merge(found.of_columns);
  EXPECT_THAT(found.of_rows.distances,
              testing::Pointwise(
                  testing::DoubleNear(kTolerance),
                  {0.195413345374, 1.305999104235, 0.986670905008, 1.14116306186, 1.227997813671,
                   0.0, 1.104599446767, 1.14116306186, 1.226309237372, 0.55364067698,
                   0.757939513236, 1.141163061874, 1.608772388622, 0.757939513236, 0.0}));
}

TEST_P(Analysis, EveryTilingAndShardCountOfASmallSeries) {
  const Problem problem =
      self_join(generate({.generator = Generator::walk, .length = 21}), {.window = 4});
  for (Index tile = 1; tile <= 18; tile += tile < 6 ? 1 : 4) {
    for (const Index shards : {1, 2, 3, 4, 7, 9, 300})
      expect_exact(problem, profile_of(problem, {device(), tile}, shards));
  }
}

TEST_P(Analysis, AwkwardSeriesAreExact) {
  for (Index seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    Parameters parameters{.window = dice.one_of<Index>({3, 4, 7, 16, 33, 100})};
    const auto series = [&] {
      return source(awkward_series(
          dice, parameters.window + dice.one_of<Index>({0, 1, 30, 64, 93, 257, 400})));
    };
    const bool is_self_join = dice.between(0, 2) > 0;
    if (is_self_join && dice.between(0, 2) == 0)
      parameters.exclusion = dice.one_of<Index>({0, 1, 50});
    if (dice.between(0, 4) == 0) parameters.fraction = 0.3;
    TableView rows = series();
    const Problem problem({std::move(rows), is_self_join ? std::nullopt : std::optional(series())},
                          parameters);
    const Execution execution{device(dice.between(1, 3)),
                              dice.one_of<Index>({29, 64, 131, 100'000})};
    expect_exact(problem, profile_of(problem, execution, dice.one_of<Index>({1, 1, 2, 3, 5, 16})));
  }
}

TEST_P(Analysis, SeriesOfManyStripsAndChunksAreExact) {
  for (Index seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    const Problem problem = self_join(awkward_series(dice, dice.between(2300, 2900)),
                                      {.window = dice.one_of<Index>({8, 20})});
    expect_exact(problem, profile_of(problem, {device()}, dice.between(1, 2)));
  }
}

TEST_P(Analysis, AnotherShapeOfTheKernelIsExact) {
  test::Dice dice(3);
  const Problem problem = self_join(awkward_series(dice, 900), {.window = 16});
  Device shaped = device();
  shaped.settings = {{"mp-items", 64}, {"mp-diagonals", 5}, {"mp-blocks", 8}};
  expect_exact(problem, profile_of(problem, {shaped}));
}

TEST_P(Analysis, TheUnitOfTheSeriesDoesNotMatter) {
  for (const int exponent : {-1040, -500, 1000}) {
    std::vector<double> samples = generate({.generator = Generator::walk, .length = 120});
    for (double& sample : samples) sample = std::ldexp(sample, exponent);
    const Problem problem = self_join(samples, {.window = 10});
    expect_exact(problem, profile_of(problem, {device()}));
  }
}

TEST_P(Analysis, PairedBandsCoverTheMatrix) {
  const TableView series = source(generate({.generator = Generator::walk, .length = 150}));
  for (const auto& against :
       {std::optional<TableView>(),
        std::optional(source(generate({.generator = Generator::normal, .length = 70})))}) {
    const Problem problem({series, against}, {.window = 9});
    PartialProfile whole = empty_profile(problem.row_count(), problem.is_self_join);
    Context context = Context::on(device());
    for (Index rank = 0; rank < 3; ++rank)
      whole.merge(compute_region(problem, paired_bands(problem, {rank, 3}), context));
    expect_exact(problem, whole);
  }
}

TEST_P(Analysis, TheThesisDesignsAreRightOnAPlainSeries) {
  for (const auto& [name, design] : std::span(kDesigns).subspan(1)) {
    SCOPED_TRACE(name);
    const Problem problem = self_join(generate({.generator = Generator::walk, .length = 300}),
                                      {.window = 12, .design = design, .block_length = 37});
    const auto computing = [&] { return profile_of(problem, {device()}, 3); };
    if (GetParam().device == "cpu") {
      expect_exact(problem, computing());
    } else {
      EXPECT_THAT(computing, test::refuses("--device cpu"));
    }
  }
}

QUADRAT_ON_EVERY_PATH(Analysis);

TEST(Grid, ShardsAreBalancedAndReadOnlyTheirStretches) {
  constexpr Index kLength = 1'000'000;
  const Problem problem({source(std::vector<double>(kLength))}, {.window = 100});
  const auto cells = static_cast<double>(whole_region(problem).cells());
  for (const Index shards : {3, 16, 50, 64}) {
    for (Index shard = 0; shard < shards; ++shard) {
      const std::vector<Grid::Piece> pieces = Grid(problem, shards).pieces_of(shard);
      if (shards == 16 || shards == 64) {
        EXPECT_EQ(pieces.size(), 1U);
      }
      double own = 0;
      for (const Grid::Piece& piece : pieces) {
        own += static_cast<double>(piece.region.cells());
        EXPECT_LE(std::max(piece.region.rows.size(), piece.region.columns.size()),
                  kLength / std::sqrt(shards));
      }
      EXPECT_NEAR(own * static_cast<double>(shards) / cells, 1, 1e-3);
    }
  }
}

TEST(Segments, EndAfterASpikeAndNotForTheLengthOfTheWindow) {
  const auto segments = [](const std::vector<double>& samples, Index window) {
    const Windows windows(samples, classify_windows(samples, window, 0), 1);
    NearestCollector none(0);
    return segments_of({windows, steps_of(windows), none}, {0, windows.size()}, kMaxWindows);
  };
  std::vector<double> samples =
      generate({.generator = Generator::normal, .length = kMaxWindow + 999});
  EXPECT_EQ(segments(samples, kMaxWindow), (std::vector<Range>{{0, 1000}}));
  samples.resize(1099);
  samples[500] = 1e12;
  EXPECT_EQ(segments(samples, 100), (std::vector<Range>{{0, 501}, {501, 1000}}));
}

TEST(Anytime, ALargerShareIncludesASmallerAndSeedsDiffer) {
  const auto drawn = [](double fraction, Index seed) {
    return whole_region({{source(std::vector<double>(100'000))},
                         {.window = 100, .fraction = fraction, .seed = seed}});
  };
  const Region small = drawn(0.1, 0);
  const Region large = drawn(0.3, 0);
  EXPECT_NEAR(static_cast<double>(small.cells()) / static_cast<double>(drawn(1, 0).cells()), 0.1,
              0.01);
  EXPECT_NE(small.diagonals, drawn(0.1, 1).diagonals);
  for (const Range range : small.diagonals) {
    EXPECT_TRUE(std::ranges::any_of(large.diagonals,
                                    [&](Range wider) { return overlap(wider, range) == range; }));
  }
}

TEST(WorkGroup, FitsInTheLocalMemoryThatOpenClPromises) {
  constexpr opencl::WorkGroup kLarge{128, 7, 16};
  EXPECT_EQ(kLarge.within(48 << 10, Precision::float64).items, 128);
  EXPECT_GT(kLarge.local_bytes(Precision::float64), 41'000);
  EXPECT_EQ(kLarge.within(32 << 10, Precision::float64).items, 64);
}

TEST(Motifs, KeepAwayFromEarlierOnes) {
  Neighbours profile({0, 10});
  profile.distances = {1, 1.5, 9, 3, 8, 1, 1.5, 3, 7, std::numeric_limits<double>::infinity()};
  profile.indices = {5, 6, 8, 7, 8, 0, 1, 3, 2, -1};
  EXPECT_THAT(find_motifs(profile, 5, {1}, true, {}), testing::ElementsAre(0, 3));
  EXPECT_THAT(find_motifs(profile, 5, {4}, true, {}), testing::ElementsAre(0));
  EXPECT_THAT(find_motifs(profile, 5, {5}, true, {}), testing::ElementsAre(8));
  EXPECT_THAT(find_motifs(profile, 1, {1}, true, {{5, 6}}), testing::ElementsAre(1));
  EXPECT_THAT(find_motifs(profile, 1, {1}, true, {{0, 10}}), testing::ElementsAre(0));
  EXPECT_THAT(find_motifs(profile, 2, {1}, false, {}), testing::ElementsAre(0, 5));
  EXPECT_THAT(find_discords(profile, 3, {2}), testing::ElementsAre(2, 8, 5));

  Neighbours ramp({0, 20'000});
  for (Index i = 0; i < ramp.windows.size(); ++i) ramp.offer(i, static_cast<double>(i), 0);
  EXPECT_THAT(find_discords(ramp, 9, {6000}), testing::ElementsAre(19'999, 13'998, 7997, 1996));
}

}  // namespace
}  // namespace quadrat::mp
