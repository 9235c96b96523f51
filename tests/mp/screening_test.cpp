#include <numeric>

#include "mp/profiles.hpp"

namespace quadrat::mp {
namespace {

std::vector<double> generated(Generator generator, Index length, Index seed = 0) {
  return generate({.generator = generator, .length = length, .seed = seed});
}

/// Repeats a stretch of a walk, with fresh noise of this size in each copy.
std::vector<double> near_copies(Index length, Index period, double noise) {
  const std::vector<double> pattern = generated(Generator::walk, period);
  std::vector<double> samples = generated(Generator::normal, length, 1);
  for (Index i = 0; i < length; ++i) samples[i] = pattern[i % period] + noise * samples[i];
  return samples;
}

class Screening : public test::OnEveryPath {
 protected:
  void SetUp() override {
    OnEveryPath::SetUp();
    if (GetParam().device == "reference") GTEST_SKIP() << "the reference does not screen";
  }

  /// Checks a series that is too long for the reference against the dense path in float64, and
  /// returns the share of cells that were computed.
  static double share_of(const std::vector<double>& samples, Parameters parameters) {
    Context context = Context::on(device());
    parameters.screen = true;
    const Problem problem = self_join(samples, parameters);
    const PartialProfile found = compute(problem, {}, context).pieces[0];
    parameters.screen = false;
    Context dense = Context::on({.name = "cpu", .threads = 2});
    PartialProfile whole = empty_profile(problem.row_count(), true);
    PartialProfile expected = whole;
    whole.merge(found);
    expected.merge(compute(self_join(samples, parameters), {}, dense).pieces[0]);
    expect_same(problem, whole, expected);
    return context.statistics.at("share_computed");
  }
};

TEST_P(Screening, HostileSeriesAreExact) {
  for (Index seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    test::Dice dice(seed);
    Parameters parameters{.window = dice.one_of<Index>({5, 48, 48, 163}),
                          .prune = dice.between(0, 3) > 0,
                          .screen = true};
    const auto series = [&] {
      return source(
          awkward_series(dice, parameters.window + dice.one_of<Index>({0, 30, 93, 257, 400, 530})));
    };
    const bool is_self_join = dice.between(0, 2) > 0;
    if (is_self_join && dice.between(0, 2) == 0)
      parameters.exclusion = dice.one_of<Index>({0, 1, 50});
    if (dice.between(0, 5) == 0) parameters.fraction = 0.3;
    TableView rows = series();
    const Problem problem({std::move(rows), is_self_join ? std::nullopt : std::optional(series())},
                          parameters);
    Execution execution{device(dice.between(1, 3)), dice.one_of<Index>({64, 131, 100'000})};
    execution.device.has_float64 = dice.between(0, 1) == 0;
    const auto shards = dice.one_of<Index>({1, 1, 2, 5});
    expect_exact(problem, profile_of(problem, execution, shards));
  }
}

TEST_P(Screening, ASmallSeriesIsExact) {
  const Problem problem = self_join(generated(Generator::walk, 150), {.window = 48, .prune = true});
  expect_exact(problem, profile_of(problem, {device()}));
}

// The copies differ by less than float32 resolves, so without its margin the screen takes wrong
// ones.
TEST_P(Screening, TheMarginOfFloat32KeepsNearTies) {
  for (const double noise : {1e-2, 1e-3}) {
    const Problem problem =
        self_join(near_copies(600, 37, noise), {.window = 48, .prune = false, .screen = true});
    expect_exact(problem, profile_of(problem, {device()}));
  }
}

// Here the cosines of the cores are within rounding of their limits.
TEST_P(Screening, TheMarginOfTheLowerBoundKeepsNearTies) {
  for (const double noise : {1e-3, 1e-4}) {
    const Problem problem = self_join(near_copies(900, 150, noise), {.window = 48, .prune = true});
    expect_exact(problem, profile_of(problem, {device()}));
  }
}

TEST_P(Screening, PrunesASmoothSeriesAndNotNoise) {
  EXPECT_LT(share_of(generated(Generator::rossler, 12'000), {.window = 163}), 0.5);
  EXPECT_EQ(share_of(generated(Generator::normal, 6000), {.window = 163}), 1);
}

TEST_P(Screening, PrunesOnlyTheSmoothPartsOfASeries) {
  std::vector<double> samples = generated(Generator::rossler, 16'000);
  std::ranges::copy(generated(Generator::normal, 2500), samples.begin() + 7001);
  const double share = share_of(samples, {.window = 163});
  EXPECT_GT(share, 0.25);
  EXPECT_LT(share, 0.8);
}

// All their correlations are too near 1 for the recurrence of covariances.
TEST_P(Screening, RunningTotalsAndTimeStampsAreExact) {
  for (const double jitter : {1e-1, 1e-3, 1e-6}) {
    std::vector<double> total = generated(Generator::normal, 700);
    std::vector<double> stamps = total;
    for (double& sample : total) sample = 1 + jitter * sample;
    std::partial_sum(total.begin(), total.end(), total.begin());
    for (Index i = 0; double& stamp : stamps)
      stamp = 1.7e9 + static_cast<double>(i++) + jitter * stamp;
    for (const std::vector<double>& samples : {total, stamps}) {
      const Problem problem = self_join(samples, {.window = 163, .screen = jitter > 1e-4});
      expect_exact(problem, profile_of(problem, {device()}));
    }
  }
}

QUADRAT_ON_EVERY_PATH(Screening);

}  // namespace
}  // namespace quadrat::mp
