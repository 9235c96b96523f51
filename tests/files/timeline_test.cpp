#include "core/series/timeline.hpp"

#include "input/time_steps.hpp"
#include "support/helpers.hpp"

namespace quadrat {
namespace {

TEST(Timeline, FindsEveryJumpAndGivesEveryTimeBack) {
  for (Index seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const double step = dice.one_of({0.004, 0.1, 60.0, 2500.0});
    const double start = dice.one_of({0.0, -30.0, 1.6e9});
    const double jitter = dice.one_of({0.0, 0.0, 0.002, 0.01});
    Times times;
    std::vector<Timeline::Jump> jumps;
    for (Index row = 0, slot = 0; row < 300; ++row, ++slot) {
      if (row > 0 && dice.between(0, 99) == 0)
        slot += jumps.emplace_back(Timeline::Jump{row, dice.between(1, 9)}).absent;
      times.values.push_back(start + step * (static_cast<double>(slot) +
                                             jitter * static_cast<double>(dice.between(-10, 10))));
    }
    const Timeline time = timeline_of(times);
    ASSERT_TRUE(time.jumps == jumps);
    const Range part{dice.between(0, 150), dice.between(151, 300)};
    const Timeline sliced = time.slice(part);
    for (Index row = part.begin; row < part.end; ++row)
      ASSERT_NEAR(sliced.at(static_cast<double>(row - part.begin)), times.values[row],
                  1e-14 * (std::abs(start) + 400 * step));

    const Index length = dice.between(1, 40);
    std::vector<bool> is_unbroken(300);
    for (const Range run : time.unbroken_starts(part, length))
      std::fill(is_unbroken.begin() + run.begin, is_unbroken.begin() + run.end, true);
    for (Index row = part.begin; row < part.end; ++row) {
      const auto breaks = [&](Timeline::Jump jump) {
        return row < jump.row && jump.row < row + length;
      };
      ASSERT_EQ(is_unbroken[row], std::ranges::none_of(jumps, breaks));
      ASSERT_EQ(is_unbroken[row], !time.jumps_within({row, row + length}));
    }
  }
}

TEST(Timeline, AnEvenSeriesNeedsOnlyItsEnds) {
  std::vector<double> times(100'000);
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = 1.6e9 + 60 * static_cast<double>(i);
  EXPECT_EQ(knots_through(times).size(), 2);
}

}  // namespace
}  // namespace quadrat
