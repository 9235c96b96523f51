#include "core/device/device.hpp"

#include <numeric>

#include "core/base/threads.hpp"
#include "core/device/launch_sizer.hpp"
#include "core/device/opencl.hpp"
#include "support/helpers.hpp"

namespace quadrat {
namespace {

TEST(Device, EachListedNamePicksItself) {
  for (const DeviceInfo& device : list_devices())
    EXPECT_EQ(choose_device({device.name, 1}, 0).name, device.name);
}

TEST(Device, AnAbsentOneIsAnError) {
  EXPECT_THAT([] { choose_device({"opencl:abacus", 1}, 0); },
              test::refuses("opencl:abacus", "quadrat devices"));
}

TEST(Device, AutoTakesAGpuForLongWorkOnly) {
  EXPECT_EQ(choose_device({"auto", 1}, 0.1).name, "cpu");
  const bool has_gpu = std::ranges::any_of(opencl_devices(), &OpenClDevice::is_gpu);
  EXPECT_EQ(choose_device({"auto", 1}, 1e6).kind,
            has_gpu ? Device::Kind::opencl : Device::Kind::cpu);
}

TEST(OpenCl, AFailedCallNamesTheDevice) {
  OpenClDevice& device = *choose_device({"opencl", 1}, 0).opencl;
  EXPECT_THAT(
      [&] { device.guarded([&] { device.new_buffer(0); }); },
      testing::ThrowsMessage<Error>(testing::StartsWith(device.name() + ": clCreateBuffer")));
}

TEST(LaunchSizer, KeepsLaunchesShortAndFewOnSlowAndFastDevices) {
  const std::vector<double> strips(70'000, 3e7);
  for (const double work_per_second : {1e10, 2e12}) {
    LaunchSizer sizer(0x1p32);
    double launches = 0;
    for (std::span rest(strips); !rest.empty(); ++launches) {
      const Index count = sizer.count(rest, std::identity());
      const double seconds = static_cast<double>(count) * strips[0] / work_per_second;
      ASSERT_LT(seconds, 0.5);
      sizer.record(seconds);
      rest = rest.subspan(count);
    }
    EXPECT_LT(launches, 5 + 1.1 * 70'000 * 3e7 / work_per_second / LaunchSizer::kSecondsPerLaunch);
  }
}

TEST(Threads, JoinsComeInOrderAndOnTheWorkersOwnThread) {
  std::vector<Index> held(4);
  std::vector<Index> joined;
  work_and_join_in_order(
      200, 4, [&](int worker, Index item) { held[worker] = item; },
      [&](int worker, Index) { joined.push_back(held[worker]); });
  std::vector<Index> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(joined, expected);
}

TEST(Threads, AnExceptionReachesTheCaller) {
  const auto fail_at_seven = [](int, Index item) {
    if (item == 7) throw InputError("seven");
  };
  EXPECT_THAT([&] { work_and_join_in_order(50, 3, fail_at_seven, [](int, Index) {}); },
              test::refuses("seven"));
}

}  // namespace
}  // namespace quadrat
