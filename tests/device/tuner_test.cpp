#include "core/device/tuner.hpp"

#include <set>

#include "support/helpers.hpp"

namespace quadrat {
namespace {

using testing::ElementsAre;

/// The steps at which it does not take the best so far, among more candidates than it can try.
std::vector<Index> tries_of(Strategy strategy, Index steps) {
  Tuner tuner(1000, strategy, 0);
  std::set<Index> tried;
  std::vector<Index> tries;
  for (Index step = 0; step < steps; ++step) {
    const Index best = tuner.best();
    const Index choice = tuner.choose();
    if (tried.insert(choice).second) {
      tries.push_back(step);
    } else {
      EXPECT_EQ(choice, best);
      EXPECT_EQ(choice, *tried.begin());
    }
    tuner.report(choice, static_cast<double>(choice));
  }
  return tries;
}

TEST(Tuner, TriesOnItsStrategysSchedule) {
  EXPECT_THAT(tries_of(Strategy::random, 4), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(tries_of(Strategy::epsilon_greedy, 35), ElementsAre(0, 10, 20, 30));
  EXPECT_THAT(tries_of(Strategy::vw_greedy, 35), ElementsAre(0, 10, 20, 30));
  EXPECT_THAT(tries_of(Strategy::epsilon_decreasing, 35), ElementsAre(0, 10, 21, 33));
  EXPECT_THAT(tries_of(Strategy::epsilon_first, 500),
              testing::AllOf(testing::SizeIs(15), testing::Each(testing::Lt(15))));
}

TEST(Tuner, FollowsAChangeOfWorkloadIfItForgets) {
  const auto best_after_the_change = [](Strategy strategy) {
    Tuner tuner(2, strategy, 0);
    for (Index step = 0; step < 180; ++step) {
      const Index choice = tuner.choose();
      tuner.report(choice, (choice == 0) == (step < 150) ? 1 : 2);
    }
    return tuner.best();
  };
  EXPECT_EQ(best_after_the_change(Strategy::epsilon_greedy), 0);
  EXPECT_EQ(best_after_the_change(Strategy::vw_greedy), 1);
}

}  // namespace
}  // namespace quadrat
