#include "core/dtw/analysis.hpp"

#include <map>
#include <utility>

#include "core/dtw/reference.hpp"
#include "dtw/awkward.hpp"
#include "dtw/brute_force.hpp"
#include "support/paths.hpp"

namespace quadrat::dtw {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using Samples = std::vector<double>;

using test::Execution;

Problem problem_of(Samples series, Samples query, const Parameters& parameters) {
  return {{table_in_memory({std::move(series)}, "series"),
           table_in_memory({std::move(query)}, "query")},
          parameters};
}

Result result_of(const Problem& given, const Execution& execution, Index shards = 1) {
  const Problem problem = execution.applied_to(given);
  Context context = Context::on(execution.device);
  PartialResult whole = compute(problem, {0, shards}, context);
  for (Index shard = 1; shard < shards; ++shard)
    whole.merge(compute(problem, {shard, shards}, context));
  return finish(std::move(whole), context);
}

std::vector<Match> matches_of(const Result& result) {
  return result.matches;
}

auto content_of(const Result& result) {
  return std::tuple(result.parameters, result.summary, result.matches, result.stretches,
                    result.paths);
}

/// Every window's distance by the definition, worked out once for all paths.
struct Solved : Awkward {
  Solved(test::Dice& dice, Index length, Index windows, Index band_samples)
      : Awkward(dice, length, windows), band(band_samples), raw(dice.between(0, 3) == 0) {
    const Query exact = problem_of(series, query, {.band_samples = band, .raw = raw}).queries[0];
    for (Index start = 0; start < windows; ++start) {
      const std::span window = std::span(series).subspan(start, length);
      if (!has_gap(window))
        all.push_back({exact.distance_of(reference::cost(exact, exact.values_of(window))), start});
    }
    std::erase_if(all, [](const Match& match) { return std::isinf(match.distance); });
    std::ranges::sort(all);
  }

  /// A threshold on a window's very distance, so that any error in a bound loses that window.
  [[nodiscard]] double tight_threshold(test::Dice& dice) const {
    return all.empty()
               ? 1
               : all[dice.between(
                         0, dice.one_of<Index>({0, std::ssize(all) / 10, std::ssize(all) - 1}))]
                     .distance;
  }

  Index band;
  bool raw;
  std::vector<Match> all;
};

const Solved& solved(Index seed, Index least_length, Index most_length, Index most_windows) {
  static std::map<Index, Solved> cache;
  test::Dice dice(seed);
  const Index length = dice.between(least_length, most_length);
  const Index band = std::min(
      length - 1, dice.one_of<Index>({0, 0, 1, 2, length / 20, length / 8, dice.between(0, 300)}));
  const Index windows = dice.between(1, most_windows);
  return cache.try_emplace(seed, dice, length, windows, band).first->second;
}

class Dtw : public test::OnEveryPath {
 protected:
  static std::vector<Match> find(Samples series, Samples query, const Parameters& parameters) {
    return matches_of(
        result_of(problem_of(std::move(series), std::move(query), parameters), {device()}));
  }

  static void expect_exact(const Solved& known, Parameters parameters, test::Dice& dice) {
    parameters.band_samples = known.band;
    parameters.raw = known.raw;
    const Problem problem = problem_of(known.series, known.query, parameters);
    const Index windows = problem.window_count();
    const Execution execution{
        device(dice.between(1, 3)),
        dice.one_of<Index>({windows, 1 << 15, ceil_div(windows, dice.between(1, 9))})};
    EXPECT_EQ(matches_of(result_of(problem, execution, dice.one_of<Index>({1, 1, 2, 5}))),
              brute_force::greedy(known.all, selection_of(problem.parameters, problem.queries)));
  }
};

QUADRAT_ON_EVERY_PATH(Dtw);

TEST_P(Dtw, SmallCasesWithKnownAnswers) {
  EXPECT_THAT(find({1, 2, 3, 4, 5, 6}, {6, 5, 4, 3, 2, 1}, {.band = 0}),
              ElementsAre(FieldsAre(DoubleNear(4.898979486, 1e-9), 0, 0)));
  const Samples late{0, 0, 0, 1, 0, 0, 0, 0};
  const Samples early{0, 1, 0, 0, 0, 0, 0, 0};
  EXPECT_THAT(find(late, early, {.band_samples = 1}),
              ElementsAre(FieldsAre(DoubleNear(4.276179871, 1e-9), 0, 0)));
  EXPECT_THAT(find(late, early, {.band_samples = 2}), ElementsAre(Match{0, 0}));
  EXPECT_THAT(find({0, 1, 3, 1, 0, 2, 0, 1, 3, 1, 0, 2, 0, 1, 3, 1, 0, 2}, {0, 1, 3, 1, 0, 2},
                   {.band = 1, .top = 3, .exclusion = 3}),
              ElementsAre(Match{0, 0}, Match{0, 6}, Match{0, 12}));
  EXPECT_THAT(find({1, 2, 5, 4}, {2, 2}, {.band = 0, .threshold = 3, .exclusion = 0, .raw = true}),
              ElementsAre(Match{1, 0}, Match{3, 1}));
}

TEST_P(Dtw, ScaledCopiesTieAtZero) {
  const Samples query{0.1, 1.3, 3.7, 1.1, 0.2, 2.9};
  Samples series;
  for (const double gain : {0.7, 1.0, 3.3}) {
    for (const double value : query) series.push_back(gain * value + 1 / gain);
  }
  EXPECT_THAT(find(series, query, {.band = 0.5, .threshold = 0, .exclusion = 0}),
              ElementsAre(Match{0, 0}, Match{0, 6}, Match{0, 12}));
}

TEST_P(Dtw, FlatWindowsAndGaps) {
  const Samples series{1, 2, 4, 8, kGap, 7, 7, 7, 7, 7};
  EXPECT_THAT(find(series, {3, 3, 3, 3}, {.band = 1, .threshold = 2, .exclusion = 0}),
              ElementsAre(Match{0, 5}, Match{0, 6}, Match{2, 0}));
  EXPECT_THAT(find(series, {1, 2, 4, 8}, {.band = 1, .threshold = 2, .exclusion = 0}),
              ElementsAre(Match{0, 0}, Match{2, 5}, Match{2, 6}));
  EXPECT_THAT(find({1, 2, kGap, 4, 5}, {1, 2, 3}, {.band = 1}), IsEmpty());
}

TEST_P(Dtw, EveryWindowIsCountedOnce) {
  Samples series = generate({.generator = Generator::walk, .length = 5000});
  series[2000] = kGap;
  series[4000] = 1e200;
  const Problem problem = problem_of(
      series, generate({.generator = Generator::walk, .length = 50, .seed = 1}), {.band = 0.1});
  Context context = Context::on(device());
  const PartialResult found = compute(Execution{.tile = 700}.applied_to(problem), {}, context);
  Index counted = 0;
  for (const Record& count : context.statistics) counted += count.get<Index>();
  EXPECT_EQ(found.skipped, 50);
  EXPECT_EQ(counted, 4951 - 50);
  if (GetParam().device == "reference") return;
  for (const char* stage : {"pruned_by_corners", "pruned_by_query_envelope", "abandoned"})
    EXPECT_GT(context.statistics.at(stage), 0) << stage;
}

TEST_P(Dtw, NoBoundPrunesAMatchOfAShortQuery) {
  for (Index seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(-seed);
    const Solved& known = solved(seed, 2, seed % 2 == 0 ? 20 : 150, 400);
    expect_exact(known, {.threshold = known.tight_threshold(dice), .exclusion = 0}, dice);
  }
}

TEST_P(Dtw, NoBoundPrunesAMatchOfALongQuery) {
  for (Index seed = 1000; seed < 1030; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(-seed);
    const Solved& known = solved(seed, seed < 1010 ? 2000 : 150, 2000, 80);
    expect_exact(known, {.threshold = known.tight_threshold(dice), .exclusion = 0}, dice);
  }
}

TEST_P(Dtw, TheTopAreTheGreedyPicksInAnyBlocksAndShards) {
  for (Index seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed + 5000);
    const Solved& known = solved(seed, 2, seed % 2 == 0 ? 20 : 150, 400);
    Parameters parameters{.top = dice.one_of<Index>({1, 1, 2, 5, 30})};
    if (dice.between(0, 1) == 0) parameters.exclusion = dice.one_of<Index>({0, 1, 7, 1000});
    if (known.raw || dice.between(0, 3) == 0) parameters.threshold = known.tight_threshold(dice);
    expect_exact(known, parameters, dice);
  }
}

TEST_P(Dtw, StripsOfAnotherHeightFindTheSame) {
  const Problem problem = problem_of(
      generate({.generator = Generator::walk, .length = 3000}),
      generate({.generator = Generator::walk, .length = 37, .seed = 1}), {.band = 0.2, .top = 5});
  Device shaped = device();
  shaped.settings = {{"dtw-rows", 4}};
  EXPECT_EQ(matches_of(result_of(problem, {shaped})),
            matches_of(result_of(problem, {{.kind = Device::Kind::reference}})));
}

TEST_P(Dtw, BlocksAndShardsOfOneWindowOrNone) {
  const Problem problem = problem_of(generate({.generator = Generator::walk, .length = 40}),
                                     {0, 1, 3, 1, 0, 2, 5}, {.band = 0.3, .top = 3});
  const auto expected = content_of(result_of(problem, {{.kind = Device::Kind::reference}}));
  EXPECT_EQ(content_of(result_of(problem, {device(), 1})), expected);
  EXPECT_EQ(content_of(result_of(problem, {device()}, 50)), expected);
}

TEST_P(Dtw, ABandTooWideForLocalMemory) {
  const Problem problem =
      problem_of(generate({.generator = Generator::walk, .length = 272}),
                 generate({.generator = Generator::walk, .length = 270, .seed = 1}),
                 {.band = 1, .top = 3, .exclusion = 0});
  EXPECT_EQ(matches_of(result_of(problem, {device()})),
            matches_of(result_of(problem, {{.kind = Device::Kind::reference}})));
}

TEST_P(Dtw, TiesInFlatBlocksAreListedByStart) {
  const Problem problem = problem_of(Samples(200, 7), {1, 2, 4, 8}, {.band = 1, .top = 3});
  EXPECT_THAT(matches_of(result_of(problem, {device(), 50}, 2)),
              ElementsAre(Match{2, 0}, Match{2, 3}, Match{2, 6}));
}

TEST_P(Dtw, ARawDistanceBeyondFloat64IsAnError) {
  EXPECT_THAT([] { find({1e300, -1e300}, {0, 1}, {.band = 0, .raw = true}); },
              test::refuses("too large"));
  EXPECT_THAT(find({0, 3e30, 0}, {0, 1}, {.band = 0, .top = 2, .exclusion = 0, .raw = true}),
              ElementsAre(Match{3e30, 0}, Match{3e30, 1}));
}

TEST_P(Dtw, ThePublishedDesignsOnPlainData) {
  if (GetParam().device == "reference") return;
  // Whole numbers, whose running sums are exact.
  Samples series = generate({.generator = Generator::walk, .length = 3000});
  for (double& sample : series) sample = std::round(4 * sample);
  for (const Index length : {2, 5, 40}) {
    for (const double band : {0.0, 0.1, 1.0}) {
      const Samples query = generate({.generator = Generator::walk, .length = length, .seed = 4});
      const Parameters exact{.band = band, .threshold = 0.4 * std::sqrt(length), .exclusion = 0};
      Parameters parameters = exact;
      const bool is_paper = GetParam().device != "cpu";
      parameters.design = is_paper ? Design::paper : Design::baseline;
      // A segment of one window is normalised exactly.
      const Execution execution{device(), is_paper ? 1 : 500};
      const Samples part(series.begin(), series.begin() + (is_paper ? 400 : 3000));
      std::vector<Match> found =
          matches_of(result_of(problem_of(part, query, parameters), execution));
      std::vector<Match> expected = find(part, query, exact);
      std::ranges::sort(found, {}, &Match::start);
      std::ranges::sort(expected, {}, &Match::start);
      ASSERT_EQ(found.size(), expected.size()) << length << ' ' << band;
      for (std::size_t i = 0; i < found.size(); ++i)
        EXPECT_THAT(found[i],
                    FieldsAre(DoubleNear(expected[i].distance, 1e-6), expected[i].start, 0));
    }
  }
}

TEST_P(Dtw, ThePapersDesignNormalisesASegmentAsAWhole) {
  if (!GetParam().device.starts_with("opencl")) return;
  const Samples series = generate({.generator = Generator::walk, .length = 90});
  const Samples query = generate({.generator = Generator::walk, .length = 30, .seed = 1});
  const Result result = result_of(
      problem_of(series, query,
                 {.band_samples = 4, .threshold = 99, .exclusion = 0, .design = Design::paper}),
      {device()});
  EXPECT_EQ(result.summary.at("approximate"), 1);
  EXPECT_EQ(result.summary.at("found"), 61);
  const auto scores = [](const Samples& samples) {
    const std::vector<long double> values = brute_force::prepared(samples, false);
    return Samples(values.begin(), values.end());
  };
  const Samples whole = scores(series);
  for (const Match& match : matches_of(result))
    EXPECT_NEAR(
        match.distance,
        brute_force::distance(std::span(whole).subspan(match.start, 30), scores(query), 4, true),
        1e-9);
}

TEST(Problem, TheBandIsRoundedDownFromItsDecimalValue) {
  const auto band = [](const Parameters& parameters) {
    const Samples samples = generate({.generator = Generator::walk, .length = 360});
    return problem_of(samples, samples, parameters).queries[0].band;
  };
  EXPECT_EQ(band({.band = 0.35}), 126);
  EXPECT_EQ(band({.band = 0.349}), 125);
  EXPECT_EQ(band({.band = 1}), 359);
  EXPECT_EQ(band({.band_samples = 9999}), 359);
}

}  // namespace
}  // namespace quadrat::dtw
