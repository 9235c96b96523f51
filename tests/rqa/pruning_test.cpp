#include "core/rqa/pruning.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/numbers.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/kd_order.hpp"
#include "core/rqa/lines.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat::rqa {
namespace {

/// Each of these makes other OpenCL programs, which take seconds to build on a CPU.
struct Arithmetic {
  Index dimension;
  Index columns;
  Metric metric;
  Precision precision;
  bool has_float64;
  /// With a joint matrix and a corridor there are four criteria.
  bool is_joint;
};

constexpr std::array<Arithmetic, 3> kArithmetics{
    {{3, 1, Metric::euclidean, Precision::float64, false, false},
     {3, 2, Metric::manhattan, Precision::float64, true, true},
     {1, 1, Metric::maximum, Precision::float32, true, false}}};

/// Adds a spike, an offset, a flat stretch, ties, exact repeats or a quiet stretch.
void add_fault(test::Dice& dice, std::span<double> samples, bool is_wide) {
  const Index first = dice.between(0, std::ssize(samples) - 1);
  const std::span stretch = samples.subspan(first, dice.between(1, std::ssize(samples) - first));
  const Index fault = dice.between(0, 5);
  const double size = dice.one_of({30.0, 1e3, is_wide ? 1e9 : 1e5});
  if (fault == 0) stretch[0] = size * (is_wide ? 1e20 : 1);
  for (Index i = 0; double& sample : stretch) {
    if (fault == 1) sample += size;
    if (fault == 2) sample = stretch[0];
    if (fault == 3) sample = std::round(sample * 2) / 10;
    if (fault == 4) sample = stretch[i++ % 37];
    if (fault == 5) sample /= size;
  }
}

Embedding hostile_vectors(test::Dice& dice, Index vectors, Delays delays, const Arithmetic& kind) {
  const Index length = (vectors + delays.reach()) * kind.columns;
  std::vector<double> samples = generate(
      {.generator = dice.one_of({Generator::rossler, Generator::weather, Generator::normal}),
       .length = length,
       .seed = dice.between(0, 999)});
  for (Index faults = dice.between(0, 3); faults > 0; --faults)
    add_fault(dice, samples, kind.precision == Precision::float64);
  // The first vector stays whole.
  for (Index gaps = vectors > 1 ? dice.one_of<Index>({0, 0, 3}) : 0; gaps > 0; --gaps)
    samples[dice.between((delays.reach() + 1) * kind.columns, length - 1)] = std::nan("");
  return {std::move(samples), delays, kind.columns};
}

/// Returns a radius on or just beside the distance of a cell.
double radius_near_a_cell(test::Dice& dice, Sides sides, Metric metric) {
  const Comparison<double> plain(sides, metric, 0);
  double least = 1e3;
  for (auto k = dice.one_of<Index>({1, 10, 100}); k > 0; --k) {
    const double distance = plain.distance(dice.between(0, sides.rows.vectors() - 1),
                                           dice.between(0, sides.columns.vectors() - 1));
    least = std::min(least, metric == Metric::euclidean ? std::sqrt(distance) : distance);
  }
  return least * (1 + dice.one_of({0.0, 1e-15, -1e-15, 1e-7, -1e-7}));
}

struct Case {
  Case(Index seed, const Arithmetic& kind, std::initializer_list<Index> sizes) {
    test::Dice dice(seed);
    const Delays delays{kind.dimension, dice.one_of<Index>({1, 6})};
    vectors.first = hostile_vectors(dice, dice.one_of(sizes), delays, kind);
    vectors.pairing = kind.is_joint ? Pairing::joint : dice.one_of({Pairing::none, Pairing::cross});
    if (vectors.pairing != Pairing::none) {
      vectors.second = hostile_vectors(
          dice, kind.is_joint ? vectors.first.vectors() : dice.one_of(sizes), delays, kind);
    }
    const bool is_whole = !has_gap(vectors.first.samples) && !has_gap(vectors.second.samples);
    parameters = {.metric = kind.metric,
                  .compare = dice.one_of({Compare::less, Compare::at_most}),
                  .precision = kind.precision,
                  .ties = dice.one_of({Ties::exact, Ties::rounded}),
                  .theiler = dice.one_of<Index>({0, 1, 1, 5, 70, 100'000}),
                  .theiler_lines = dice.one_of({TheilerLines::diagonal, TheilerLines::both}),
                  .border = dice.one_of({Border::keep, Border::drop}),
                  .recurrence_times = dice.between(0, 1) == 0 && is_whole,
                  .trend = dice.between(0, 1) == 0 && is_whole,
                  .image = dice.one_of<Index>({0, 7, 256})};
    const Index choice = kind.is_joint ? 0 : dice.between(0, 2);
    if (choice == 0)
      parameters.radius =
          radius_near_a_cell(dice, vectors.factors()[0], kind.metric) + (kind.is_joint ? 1 : 0);
    if (kind.is_joint) parameters.inner_radius = 0.25;
    if (choice == 1) parameters.rate = dice.one_of({0.0, 0.003, 0.05, 0.6, 1.0});
    if (choice == 2) {
      const Index whole = vectors.first.count_whole();
      parameters.neighbours = std::min(dice.one_of<Index>({1, 2, 10, 100, 1000, whole}), whole);
    }
    shard.count = dice.between(1, 3);
    shard.index = dice.between(0, shard.count - 1);
  }

  [[nodiscard]] std::pair<std::vector<double>, PartialLines> run(const Device& device,
                                                                 std::optional<bool> prune) const {
    Context context = Context::on(device);
    Trajectories fitted = vectors;
    Parameters chosen = parameters;
    chosen.prune = prune;
    if (chosen.needs_fitting()) fit_thresholds(fitted, chosen, context);
    const Problem problem(fitted, chosen);
    return {fitted.thresholds.empty() ? std::vector<double>() : fitted.thresholds[0].values,
            detect_lines(fitted, problem.matrix, shard, context)};
  }

  Trajectories vectors;
  Parameters parameters;
  Shard shard;
};

class Pruning : public test::OnEveryPath {
 protected:
  void SetUp() override {
    if (GetParam().device == "reference") GTEST_SKIP() << "the reference does not prune";
    OnEveryPath::SetUp();
  }

  static void expect_exact(Index seed, const Arithmetic& kind, std::initializer_list<Index> sizes,
                           const std::string& judge = "reference", bool prune = true) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Case given(seed, kind, sizes);
    Device tried = device(1 + seed % 2);
    tried.has_float64 &= kind.has_float64;
    const auto [thresholds, found] = given.run(tried, prune);
    const auto [expected_thresholds, expected] =
        given.run(choose_device({.device = judge}, 0), false);
    ASSERT_EQ(thresholds, expected_thresholds);
    EXPECT_TRUE(found.closed == expected.closed);
    EXPECT_TRUE(found.columns == expected.columns);
    EXPECT_TRUE(found.diagonals == expected.diagonals);
    EXPECT_TRUE(found.scan == expected.scan);
    EXPECT_TRUE(found == expected);
  }
};

TEST_P(Pruning, HostileSeriesGiveTheReferencesShard) {
  for (Index seed = 0; seed < 240; ++seed)
    expect_exact(seed, kArithmetics[seed % 3], {1, 2, 33, 64, 257, 300, 700});
}

TEST_P(Pruning, TilesNeedNoFloat64) {
  for (Index seed = 0; seed < 60; ++seed)
    expect_exact(seed, kArithmetics[0], {1, 65, 300}, "reference", false);
}

TEST_P(Pruning, LongerHostileSeriesGiveTheTilesShard) {
  for (Index seed = 0; seed < 6; ++seed)
    expect_exact(seed, kArithmetics[seed % 3], {2500, 4200}, "cpu");
}

TEST_P(Pruning, EveryArithmeticGivesTheTilesShard) {
  if (device().kind == Device::Kind::opencl && !device().is_gpu())
    GTEST_SKIP() << "too many programs";
  for (Index seed = 0; seed < (device().is_gpu() ? 12 : 60); ++seed) {
    test::Dice dice(seed);
    const Arithmetic kind{dice.one_of<Index>({1, 2, 5, 16}),
                          dice.between(1, 2),
                          dice.one_of({Metric::euclidean, Metric::maximum, Metric::manhattan}),
                          dice.one_of({Precision::float32, Precision::float64}),
                          dice.between(0, 1) == 0,
                          dice.between(0, 3) == 0};
    expect_exact(seed, kind, {device().is_gpu() ? 20'000 : 900}, "cpu");
  }
}

TEST_P(Pruning, ASweepSmallEnoughForASimulator) {
  for (Index seed = 0; seed < 6; ++seed) expect_exact(seed, kArithmetics[0], {70});
}

QUADRAT_ON_EVERY_PATH(Pruning);

/// Returns the share of the cells that were computed.
double share_with_the_tiles_answer(std::vector<double> samples, Delays delays, double radius) {
  const Trajectories vectors{{std::move(samples), delays}};
  Context chosen({.device = "cpu"});
  Context tiles({.device = "cpu"});
  EXPECT_TRUE(analyse(Problem(vectors, {.radius = radius}), {}, chosen).lines ==
              analyse(Problem(vectors, {.radius = radius, .prune = false}), {}, tiles).lines);
  EXPECT_EQ(tiles.statistics.at("share_computed"), 1);
  return chosen.statistics.at("share_computed");
}

TEST(ChoiceOfPruning, IsMadeRegionByRegion) {
  constexpr Index kLength = 80'000;
  std::vector<double> samples = generate({.generator = Generator::rossler, .length = kLength});
  EXPECT_LT(share_with_the_tiles_answer(samples, {3, 6}, 0.15), 0.02);
  const std::vector<double> noise = generate({.generator = Generator::uniform, .length = kLength});
  EXPECT_EQ(share_with_the_tiles_answer(noise, {1, 1}, 0.2), 1);
  // The noise recurs only with itself, in the last rows of the triangle.
  for (Index i = kLength / 2; i < kLength; ++i) samples[i] = 100 + noise[i] / 3;
  EXPECT_THAT(share_with_the_tiles_answer(samples, {3, 6}, 0.15),
              testing::AllOf(testing::Gt(0.2), testing::Lt(0.5)));
}

TEST(Thresholds, AreRestoredFromTheRadiusOfARateToTheLastPlaces) {
  for (Index seed = 0; seed < 90; ++seed) {
    Case given(seed, kArithmetics[seed % 3], {300});
    given.parameters.radius = std::nullopt;
    given.parameters.neighbours = std::nullopt;
    given.parameters.inner_radius = Default{0};
    given.parameters.rate = 0.01 * static_cast<double>(seed);
    Context context;
    fit_thresholds(given.vectors, given.parameters, context);
    Trajectories restored = given.vectors;
    restore_thresholds(restored, Problem(given.vectors, given.parameters).matrix);
    for (std::size_t k = 0; k < restored.thresholds.size(); ++k) {
      EXPECT_EQ(restored.thresholds[k].radius, given.vectors.thresholds[k].radius) << seed;
      EXPECT_DOUBLE_EQ(restored.thresholds[k].values[0], given.vectors.thresholds[k].values[0])
          << seed;
    }
  }
}

TEST(KdOrder, HalvesOneComponentAtPowersOfTwo) {
  const Embedding vectors{generate({.generator = Generator::normal, .length = 5000}), {1, 1}};
  const std::vector order =
      kd_order(Comparison<double>({vectors, vectors}, Metric::maximum, 0), {100, 4900}, 32, 2);
  std::vector<std::int32_t> sorted(4800);
  std::iota(sorted.begin(), sorted.end(), 100);
  std::ranges::sort(sorted, {}, [&](Index column) { return vectors.samples[column]; });
  for (Index first = 0; first < 4800; first += 32)
    EXPECT_TRUE(std::is_permutation(&order[first], &order[first] + 32, &sorted[first])) << first;
}

}  // namespace
}  // namespace quadrat::rqa
