#include "core/device/tuning.hpp"

#include <chrono>
#include <cmath>
#include <thread>

#include "core/base/error.hpp"
#include "support/helpers.hpp"

namespace quadrat {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr LaunchSetting kSize{"size", {1, 2, 3, 4}};

TEST(Setting, IsTheUsualOneUnlessItIsACandidate) {
  for (const Index stored : {-1, 0, 5})
    EXPECT_EQ((Device{.settings = {{"size", stored}}}.setting(kSize, 9)), 9);
  EXPECT_EQ((Device{.settings = {{"size", 3}}}.setting(kSize, 9)), 3);
}

TEST(Tune, PassesOverCandidatesThatFailOrAreWrongHoweverFast) {
  const auto check = [](const Device& device) {
    if (device.setting(kSize, 9) == 1) throw Error("out of local memory");
    return std::vector{device.setting(kSize, 9) == 2 ? 1.1 : 1.0};
  };
  const auto load = [](const Device& device) {
    if (device.setting(kSize, 9) == 9) std::this_thread::sleep_for(std::chrono::milliseconds(200));
    return std::vector{device.setting(kSize, 9) == 3 ? std::nan("") : 2.0};
  };
  Device device;
  const std::vector<Attempt> attempts = tune({{kSize}, check, load}, device);
  EXPECT_THAT(device.settings, ElementsAre(Pair("size", 4)));
  ASSERT_EQ(attempts.size(), 5);
  EXPECT_EQ(attempts[1].fault, "out of local memory");
  EXPECT_THAT(attempts[2].fault, HasSubstr("the reference"));
  EXPECT_THAT(attempts[3].fault, HasSubstr("the usual settings"));
}

TEST(Tune, RefusesADeviceThatIsWrongAsItIs) {
  const auto work = [](const Device& device) {
    return std::vector{device.kind == Device::Kind::cpu ? 1.0 : 2.0};
  };
  Device device;
  EXPECT_THROW(tune({{kSize}, work, work}, device), Error);
}

}  // namespace
}  // namespace quadrat
