#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdint>
#include <string>
#include <vector>

#include "core/device/context.hpp"

namespace quadrat::test {

/// One way to compute: the reference, the CPU at one SIMD target, or one OpenCL device.
struct Path {
  std::string label;
  std::string device;
  std::int64_t simd_target = 0;
};

inline std::ostream& operator<<(std::ostream& out, const Path& path) {
  return out << path.label;
}

inline std::vector<Path> all_paths() {
  std::vector<Path> paths{{"reference", "reference"}};
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    paths.push_back({fmt::format("simd_{}", hwy::TargetName(target)), "cpu", target});
  }
  for (const DeviceInfo& device : list_devices()) {
    if (device.name.starts_with("opencl")) {
      paths.push_back({fmt::format("opencl_{}_{}", device.type, paths.size()), device.name});
    }
  }
  return paths;
}

/// These are the settings that must not change an answer.
struct Execution {
  template <class Problem>
  [[nodiscard]] Problem applied_to(Problem problem) const {
    if (tile) problem.parameters.tile = *tile;
    return problem;
  }

  Device device;
  std::optional<Index> tile;
  std::optional<bool> specialise;
};

/// Runs a test once on every path of this machine.
class OnEveryPath : public testing::TestWithParam<Path> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam().simd_target); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  static Device device(Index threads = 2) {
    return choose_device({.device = GetParam().device, .threads = threads}, 0);
  }
};

}  // namespace quadrat::test

#define QUADRAT_ON_EVERY_PATH(Suite)                                                    \
  INSTANTIATE_TEST_SUITE_P(Paths, Suite, testing::ValuesIn(quadrat::test::all_paths()), \
                           testing::PrintToStringParamName())
