#include "core/dtw/analysis.hpp"
#include "core/dtw/reference.hpp"
#include "dtw/awkward.hpp"
#include "support/paths.hpp"

namespace quadrat::dtw {
namespace {

using Several = test::OnEveryPath;
QUADRAT_ON_EVERY_PATH(Several);

/// Each channel is awkward in its own way. The queries have one of two lengths.
Data awkward_data(test::Dice& dice, Index channels, Index queries) {
  const std::array lengths{dice.between(4, 50), dice.between(4, 150)};
  const Index rows = std::ranges::max(lengths) + dice.between(0, 400);
  Table series{std::vector<double>(rows * channels), channels};
  std::vector<Table> patterns(queries);
  for (Index number = 0; number < queries; ++number)
    patterns[number] = {std::vector<double>(lengths[number % 3 / 2] * channels), channels};
  for (Index c = 0; c < channels; ++c) {
    const Awkward own(dice, std::ranges::max(lengths), rows - std::ranges::max(lengths) + 1);
    for (Index row = 0; row < rows; ++row) series.values[row * channels + c] = own.series[row];
    for (Table& pattern : patterns) {
      const Index start = dice.between(0, rows - pattern.rows());
      const bool is_copy = &pattern != patterns.data() &&
                           !has_gap(std::span(own.series).subspan(start, pattern.rows()));
      for (Index row = 0; row < pattern.rows(); ++row)
        pattern.values[row * channels + c] = is_copy ? own.series[start + row] : own.query[row];
    }
  }
  if (dice.between(0, 3) == 0) series.time.jumps = {{dice.between(1, rows - 1), 5}};
  Data data{table_in_memory(series, "series"), table_in_memory(patterns[0], "query")};
  for (const Table& pattern : std::span(patterns).subspan(1))
    data.further_queries.push_back(table_in_memory(pattern, "query"));
  return data;
}

/// Returns every window of every query that has no gap, best first.
std::vector<Match> all_windows(const Problem& problem, Index& skipped) {
  std::vector<Match> all;
  for (const Query& query : problem.queries) {
    for (Index start = 0; start + query.size() <= problem.series.rows; ++start) {
      const Range rows{start, start + query.size()};
      const std::vector<double> window = problem.series.read(rows);
      if (has_gap(window) || problem.series.time.jumps_within(rows)) {
        ++skipped;
        continue;
      }
      const double distance = query.distance_of(reference::cost(query, query.values_of(window)));
      if (std::isfinite(distance)) all.push_back({distance, start, query.number});
    }
  }
  std::ranges::sort(all);
  return all;
}

std::vector<Match> picks_among(const std::vector<Match>& all, const Problem& problem) {
  const Parameters& parameters = problem.parameters;
  const auto half = [&](Match match) { return problem.queries[match.query].size() / 2; };
  std::vector<Match> picks;
  for (const Match& match : all) {
    const auto drops_it = [&](Match pick) {
      return std::abs(pick.start + half(pick) - match.start - half(match)) <=
             parameters.exclusion.value_or(std::max(half(pick), half(match)));
    };
    if (match.distance > parameters.threshold || std::ssize(picks) == parameters.top) break;
    if (std::ranges::none_of(picks, drops_it)) picks.push_back(match);
  }
  return picks;
}

void expect_the_reference(const Device& device, Index seed) {
  SCOPED_TRACE(seed);
  test::Dice dice(seed);
  const Data data =
      awkward_data(dice, dice.one_of<Index>({1, 2, 6}), dice.one_of<Index>({1, 2, 5}));
  Parameters parameters{.band = dice.one_of({0.0, 0.05, 0.3}), .raw = dice.between(0, 2) == 0};
  if (dice.between(0, 3) == 0) parameters.exclusion = dice.between(0, 5);
  Index skipped = 0;
  const std::vector<Match> all = all_windows({data, parameters}, skipped);
  if (all.empty()) return;
  // A threshold on a window's very distance, so that any error in a bound loses that window.
  parameters.threshold = all[dice.between(0, std::ssize(all) - 1)].distance;
  if (dice.between(0, 1) == 0) parameters.top = dice.between(1, 6);
  parameters.tile = dice.one_of<Index>({23, 1000});
  const Problem problem(data, parameters);

  Context context = Context::on(device);
  const auto shards = dice.one_of<Index>({1, 4});
  PartialResult whole = compute(problem, {0, shards}, context);
  for (Index shard = 1; shard < shards; ++shard)
    whole.merge(compute(problem, {shard, shards}, context));
  const Result result = finish(std::move(whole), context);
  EXPECT_EQ(result.matches, picks_among(all, problem));
  EXPECT_EQ(result.summary.at("skipped"), skipped);
  ASSERT_EQ(result.paths.size(), result.matches.size());
  for (const Match& match : result.matches) {
    const Query& query = problem.queries[match.query];
    EXPECT_THAT(
        window_of(match, query, result.stretches),
        testing::ElementsAreArray(problem.series.read({match.start, match.start + query.size()})));
  }
}

TEST_P(Several, ChannelsAndQueriesGiveTheReferenceToTheBit) {
  for (Index seed = 0; seed < 40; ++seed) expect_the_reference(device(), seed);
}

TEST_P(Several, ACaseSmallEnoughForASimulator) {
  const std::vector<double> values =
      generate({.generator = Generator::walk, .length = 60, .variables = 2});
  const TableView series = view(values, 2);
  Context context = Context::on(device());
  const Result result = analyse({series, rows_of(series, {5, 15}), {rows_of(series, {30, 40})}},
                                {.band = 0.2, .top = 2}, context);
  EXPECT_THAT(result.matches, testing::ElementsAre(Match{0, 5, 0}, Match{0, 30, 1}));
}

}  // namespace
}  // namespace quadrat::dtw
