#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/mp/extension.hpp"
#include "core/mp/stream.hpp"
#include "mp/profiles.hpp"

namespace quadrat::mp {
namespace {

using Variants = test::OnEveryPath;

std::vector<double> awkward_rows(test::Dice& dice, Index length, Index channels) {
  std::vector<double> values(length * channels);
  for (Index c = 0; c < channels; ++c) {
    for (Index i = 0; const double sample : awkward_series(dice, length))
      values[i++ * channels + c] = sample;
  }
  return values;
}

TableView table_of(std::vector<double> values, Index channels) {
  return table_in_memory({std::move(values), channels}, "test");
}

Parameters drawn_parameters(test::Dice& dice, Index channels) {
  Parameters parameters{.window = dice.between(4, 40)};
  parameters.raw = dice.between(0, 1) == 1;
  if (parameters.raw) parameters.power = dice.one_of<Index>({2, 2, 2, 1, 3});
  parameters.neighbours = dice.one_of<Index>({1, 2, 5});
  if (channels > 1) {
    parameters.largest_first = dice.between(0, 3) == 0;
    if (dice.between(0, 3) == 0) parameters.include = fmt::to_string(channels - 1);
  }
  return parameters;
}

Result result_on(const Device& device, const Problem& problem, Index shards = 1) {
  Context context = Context::on(device);
  PartialResult whole = compute(problem, {0, shards}, context);
  for (Index index = 1; index < shards; ++index)
    whole.merge(compute(problem, {index, shards}, context));
  return finish(std::move(whole), problem.parameters, context);
}

Result plain_result(const Problem& problem) {
  return result_on({.kind = Device::Kind::reference}, problem);
}

void expect_near(const Neighbours& found, const Neighbours& expected, bool is_raw) {
  ASSERT_EQ(found.distances.size(), expected.distances.size());
  for (std::size_t k = 0; k < found.distances.size(); ++k) {
    const double wanted = expected.distances[k];
    ASSERT_EQ(found.indices[k] < 0, expected.indices[k] < 0) << "place " << k;
    if (found.indices[k] < 0) continue;
    ASSERT_NEAR(found.distances[k], wanted, kTolerance * (is_raw ? wanted : 1)) << "place " << k;
  }
}

void expect_near(const Result& found, const Result& expected, bool is_raw) {
  for (const auto part : {&Result::profile, &Result::left, &Result::right})
    expect_near(found.*part, expected.*part, is_raw);
  EXPECT_EQ(found.summary.at("cells"), expected.summary.at("cells"));
}

TEST_P(Variants, RawRankedAndSeveralChannelsGiveTheReferenceOnAwkwardSeries) {
  if (GetParam().device == "reference") return;
  // Each combination of parameters is a program of its own on a device.
  for (Index seed = 0; seed < (GetParam().device == "cpu" ? 60 : 10); ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const auto channels = dice.one_of<Index>({1, 1, 2, 3, 7});
    Parameters parameters = drawn_parameters(dice, channels);
    parameters.tile = dice.one_of<Index>({37, 1000});
    Data data{table_of(awkward_rows(dice, dice.between(50, 700 / (1 + channels / 3)), channels),
                       channels)};
    if (dice.between(0, 3) == 0)
      data.against = table_of(awkward_rows(dice, dice.between(50, 200), channels), channels);
    const Problem problem(data, parameters);
    expect_near(result_on(device(), problem, dice.one_of<Index>({1, 1, 4})), plain_result(problem),
                parameters.raw);
  }
}

TEST_P(Variants, EachLengthOfARangeIsItsOwnProfileOverTheRootOfTheLength) {
  for (Index seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    Data data{source(awkward_series(dice, dice.between(100, 400)))};
    if (seed % 4 == 3) data.against = source(awkward_series(dice, 150));
    Parameters parameters{.window = dice.between(8, 20), .screen = seed % 2 == 0};
    parameters.raw = seed == 5;
    parameters.max_window = 50;
    parameters.window_step = 11;
    const Problem problem(data, parameters);
    const Result all = result_on(device(), problem, dice.one_of<Index>({1, 5}));
    for (Index level = 0; const Index length : lengths_of(problem.parameters)) {
      Neighbours expected(all.profile.windows);
      expected.merge(plain_result(problem.of_length(length)).profile);
      for (double& distance : expected.distances) distance /= std::sqrt(length);
      expect_near(all.profile.select({level, level + 1}, 0), expected, parameters.raw);
      ++level;
    }
  }
}

TEST_P(Variants, ExtendingAResultVisitsOnlyTheNewCells) {
  for (Index seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const Index channels = 1 + seed % 2;
    Parameters parameters{.window = 20};
    parameters.neighbours = 1 + seed % 3;
    if (seed == 0) parameters.max_window = 23;
    std::vector<double> values = generate({.generator = Generator::walk, .length = 400 * channels});
    values[77] = kNan;
    Context context = Context::on(device());
    PartialResult earlier = compute(
        {{table_of({values.begin(), values.begin() + 350 * channels}, channels)}, parameters}, {},
        context);
    earlier.merge({});
    const bool has_changed = seed == 5;
    if (has_changed) values[200] += 1;
    const Problem grown({table_of(values, channels)}, parameters);
    bool has_note = false;
    context.on_note = [&](std::string_view) { has_note = true; };
    const PartialResult extended = extend(grown, earlier, context);
    EXPECT_EQ(has_note, has_changed);
    EXPECT_EQ(extended.pieces.back().cells < 20'000, !has_changed);
    expect_near(finish(extended, parameters, context), plain_result(grown), false);
  }
}

TEST_P(Variants, ACaseSmallEnoughForASimulator) {
  for (const Index channels : {1, 2}) {
    Parameters parameters{.window = 8};
    parameters.neighbours = 2;
    const Problem problem(
        {table_of(generate({.generator = Generator::walk, .length = 40 * channels}), channels)},
        parameters);
    expect_near(result_on(device(), problem), plain_result(problem), false);
  }
}

QUADRAT_ON_EVERY_PATH(Variants);

void expect_a_stream_to_equal_the_whole(const std::vector<double>& values, Index channels,
                                        Index known_rows, const Parameters& parameters) {
  const Index first = known_rows * channels;
  const TableView start = table_of({values.begin(), values.begin() + first}, channels);
  Context context = Context::on(choose_device({.device = "cpu"}, 0));
  PartialResult known = compute({{start}, parameters}, {}, context);
  known.merge({});
  Stream stream(known, start, std::nullopt);
  stream.append(std::span(values).subspan(first));
  const Result expected = plain_result({{table_of(values, channels)}, parameters});
  expect_near(stream.left(), expected.left, parameters.raw);
  expect_near(stream.right(), expected.right, parameters.raw);
}

TEST(Stream, KeepsTheProfileOfTheWholeSeriesThroughSpikesAndGaps) {
  for (Index seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const auto channels = dice.one_of<Index>({1, 1, 3});
    Parameters parameters = drawn_parameters(dice, channels);
    parameters.raw |= channels > 1 && seed % 2 == 0;
    if (channels == 1) parameters.flat_tolerance = 0;
    // Several channels take their tolerances from their first rows, so these are not awkward.
    const Index length = seed == 0 ? 1500 : 300;
    const std::vector<double> values =
        channels == 1 || parameters.raw
            ? awkward_rows(dice, length, channels)
            : generate({.generator = Generator::cauchy, .length = length * channels, .seed = seed});
    expect_a_stream_to_equal_the_whole(values, channels, dice.between(parameters.window + 10, 100),
                                       parameters);
  }
}

TEST(Stream, PassesOverNoChunkThatHasANeighbour) {
  for (Index seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    Parameters parameters{.window = dice.between(4, 30), .flat_tolerance = 0};
    parameters.neighbours = dice.one_of<Index>({1, 1, 3});
    std::vector<double> values = awkward_series(dice, dice.between(900, 1500));
    // The covariances that have passed such a spike keep little but its rounding.
    if (seed % 2 == 0) values[dice.between(100, 700)] = dice.one_of({1e14, 1e16, 1e18});
    expect_a_stream_to_equal_the_whole(values, 1, dice.between(50, 800), parameters);
  }
}

TEST(Stream, WithALimitScoresEachWindowAgainstTheRowsThatAreKept) {
  constexpr Index kLimit = 60;
  const std::vector<double> values = generate({.generator = Generator::walk, .length = 2500});
  const TableView start = source({values.begin(), values.begin() + kLimit});
  Context context = Context::on(choose_device({.device = "cpu"}, 0));
  PartialResult known = compute({{start}, {.window = 10}}, {}, context);
  known.merge({});
  Stream stream(known, start, kLimit);
  for (Index end = kLimit + 1; end <= std::ssize(values); ++end) {
    stream.append(std::span(values).subspan(end - 1, 1));
    ASSERT_EQ(stream.windows(), (Range{end - kLimit, end - 9}));
    const Result kept = plain_result(
        self_join({values.begin() + end - kLimit, values.begin() + end}, {.window = 10}));
    ASSERT_NEAR(stream.left().distances.back(), kept.left.distances.back(), kTolerance);
    ASSERT_EQ(stream.left().indices.back(), kept.left.indices.back() + end - kLimit);
  }
  EXPECT_LT(stream.left().windows.size(), 1200);
}

}  // namespace
}  // namespace quadrat::mp
