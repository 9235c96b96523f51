#include "core/series/generators.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "support/helpers.hpp"

namespace quadrat {
namespace {

/// The Kolmogorov-Smirnov distance between a sample and a distribution function.
double distance(std::vector<double> sample, const std::function<double(double)>& distribution) {
  std::ranges::sort(sample);
  double largest = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    largest =
        std::max(largest, std::abs(distribution(sample[i]) -
                                   static_cast<double>(i) / static_cast<double>(sample.size())));
  }
  return largest;
}

double normal(double x) {
  return std::erfc(-x / std::numbers::sqrt2) / 2;
}

std::vector<double> draw(Generator generator) {
  return generate({.generator = generator, .length = 100'000, .seed = 3});
}

/// What is left of each sample after `memory` times the one before, in units of `deviation`.
std::vector<double> innovations(const std::vector<double>& series, double memory,
                                double deviation) {
  std::vector<double> left;
  for (std::size_t i = 1; i < series.size(); ++i)
    left.push_back((series[i] - memory * series[i - 1]) / deviation);
  return left;
}

TEST(Generators, FollowTheirDistributions) {
  constexpr double kCritical = 0.0062;  // at the 0.1% level
  EXPECT_LT(distance(draw(Generator::uniform), [](double x) { return x; }), kCritical);
  EXPECT_LT(distance(draw(Generator::normal), normal), kCritical);
  EXPECT_LT(distance(draw(Generator::exponential), [](double x) { return 1 - std::exp(-x); }),
            kCritical);
  EXPECT_LT(distance(draw(Generator::cauchy),
                     [](double x) { return 0.5 + std::atan(x) / std::numbers::pi; }),
            kCritical);
  EXPECT_LT(distance(innovations(draw(Generator::walk), 1, 1), normal), kCritical);
  EXPECT_LT(distance(innovations(draw(Generator::weather), 0.98, 0.8), normal), kCritical);
}

TEST(Generators, UniformIsTheStandardsEngine) {
  // The C++ standard gives the 10,000th output of mt19937_64 under its default seed.
  const auto values = generate({.generator = Generator::uniform, .length = 10'000, .seed = 5489});
  EXPECT_EQ(values.back(), std::ldexp(9981545732273789042ULL >> 11, -53));
}

TEST(Generators, SineAndDrift) {
  EXPECT_THAT(generate({.generator = Generator::sine, .length = 5, .period = 4, .drift = 8}),
              testing::Pointwise(testing::DoubleNear(1e-15), {0.0, 3.0, 4.0, 5.0, 8.0}));
  EXPECT_THAT([] { generate({.generator = Generator::walk, .length = 5, .period = 4}); },
              test::refuses("--period"));
}

TEST(Generators, ALoopIsStretchedAndNoisyByFivePercent) {
  std::vector<double> ramp(1001);
  std::iota(ramp.begin(), ramp.end(), 0);
  const std::vector<double> values = generate({.length = 300'000, .loop = ramp});
  std::vector<Index> passes;
  Index begin = 0;
  double squares = 0;
  for (Index i = 1; i < std::ssize(values); ++i) {
    const double step = values[i] - values[i - 1];
    if (step < -500) passes.push_back(i - std::exchange(begin, i));
    if (step > -500) squares += (step - 1) * (step - 1);
  }
  EXPECT_THAT(std::ranges::minmax(passes),
              testing::FieldsAre(testing::AllOf(testing::Ge(950), testing::Le(955)),
                                 testing::AllOf(testing::Ge(1045), testing::Le(1051))));
  EXPECT_NEAR(std::sqrt(squares / 2 / 300'000), 0.05 * 289, 0.1);
}

TEST(Generators, ADriftGoesOnFromPieceToPiece) {
  EXPECT_NEAR(generate({.generator = Generator::uniform, .length = 300'000, .drift = 1e6}).back(),
              1e6, 1);
}

}  // namespace
}  // namespace quadrat
