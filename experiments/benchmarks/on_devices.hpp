#pragma once

#include <benchmark/benchmark.h>

#include "core/device/device.hpp"

namespace quadrat {

/// The main of a benchmark program that registers its cases for each tuned device.
inline int run_benchmarks(int argc, char** argv, void (*register_on)(const DeviceInfo&)) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const DeviceInfo& device : list_devices()) {
    if (device.name != "reference") register_on(device);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}

}  // namespace quadrat
