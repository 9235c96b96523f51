#include "core/dtw/cpu/exact.hpp"
#include "core/dtw/reference.hpp"
#include "core/dtw/result.hpp"
#include "dtw/awkward.hpp"
#include "dtw/brute_force.hpp"

namespace quadrat::dtw {
namespace {

/// Calls `check` with queries, and with windows that have no gap.
template <class Check>
void for_awkward_pairs(const Check& check) {
  for (Index seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const Index length = seed == 0 ? 2000 : dice.between(2, 60);
    const Awkward data(dice, length, 1);
    if (has_gap(data.series)) continue;
    const Query query(data.query, dice.between(0, length - 1), dice.between(0, 3) == 0);
    const std::vector<double> values = query.values_of(data.series);
    const double cost = reference::cost(query, values);
    if (!std::isinf(cost)) check(query, data.series, values, cost);
  }
}

TEST(Reference, AgreesWithLongDouble) {
  for_awkward_pairs([](const Query& query, const auto& window, const auto&, double cost) {
    const double expected = brute_force::distance(window, query.samples, query.band, query.is_raw);
    EXPECT_NEAR(query.distance_of(cost), expected, query.is_raw ? 1e-12 * expected : 1e-10);
  });
}

TEST(Reference, BoundsAreBelowTheCostAndReachItAtBandZero) {
  for_awkward_pairs([](const Query& query, const auto&, const auto& values, double cost) {
    const double envelope = reference::envelope_bound(query, values);
    EXPECT_LE(envelope, cost * (1 + 1e-12));
    EXPECT_GE(envelope, query.band == 0 ? cost : 0);
    double smaller = 0;
    for (Index corner = 1; corner <= std::min<Index>(6, query.size() / 2); ++corner) {
      const double bound = reference::corner_bound(query, values, corner);
      EXPECT_LE(bound, cost * (1 + 1e-12));
      EXPECT_GE(bound, std::exchange(smaller, bound));
    }
  });
}

TEST(WarpingPath, StaysInTheBandAndHasTheCost) {
  for_awkward_pairs([](const Query& query, const auto&, const auto& values, double cost) {
    const std::vector<Index> path = cpu::warping_path(query, values);
    double sum = 0;
    std::pair<Index, Index> last{-1, -1};
    for (std::size_t i = 0; i < path.size(); i += 2) {
      const auto [row, column] = std::pair(path[i], path[i + 1]);
      EXPECT_THAT(std::pair(row - last.first, column - last.second),
                  testing::AnyOf(testing::Pair(1, 1), testing::Pair(0, 1), testing::Pair(1, 0)));
      EXPECT_LE(std::abs(row - column), query.band);
      sum += (values[row] - query.values[column]) * (values[row] - query.values[column]);
      last = {row, column};
    }
    EXPECT_EQ(last, std::pair(query.size() - 1, query.size() - 1));
    EXPECT_EQ(sum, cost);
  });
}

TEST(MatchCollector, KeepsLittleInAnyOrderAndLosesNoPickAtABorder) {
  for (Index seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const Selection selection{dice.between(1, 6), kInfinity, dice.between(0, 8)};
    std::vector<Match> all(dice.between(1, 200));
    for (Index i = 0; i < std::ssize(all); ++i)
      all[i] = {static_cast<double>(dice.between(0, 40)), i};
    const auto kept_of = [&](auto begin, const auto& end) {
      MatchCollector list(selection);
      for (; begin != end; ++begin) list.offer(*begin);
      return list.finish();
    };
    const std::vector<Match> whole = kept_of(all.begin(), all.end());
    EXPECT_EQ(kept_of(all.rbegin(), all.rend()), whole);
    EXPECT_LE(std::ssize(whole), selection.top * (2 * selection.exclusion + 1));

    const auto border = all.begin() + dice.between(0, std::ssize(all));
    std::vector<Match> joined = kept_of(all.begin(), border);
    std::ranges::copy(kept_of(border, all.end()), std::back_inserter(joined));
    std::ranges::sort(joined);
    EXPECT_EQ(pick(joined, selection), brute_force::greedy(all, selection));
  }
}

}  // namespace
}  // namespace quadrat::dtw
