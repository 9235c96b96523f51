#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/index.hpp"
#include "core/base/names.hpp"
#include "core/device/launch_setting.hpp"

namespace quadrat {

class OpenClDevice;

enum class Precision : std::uint8_t { float32 = 32, float64 = 64 };
inline constexpr Names<Precision, 2> kPrecisions{
    {{"32", Precision::float32}, {"64", Precision::float64}}};

inline constexpr Stages kOnDevice = kEmbed | kBuildMatrix | kCompute;

inline Field threads_field(std::optional<Index>& threads) {
  return {"threads",
          threads,
          "The number of CPU threads (default: OMP_NUM_THREADS, or all cores)",
          {.min = 1, .max = 1024, .role = Role::execution, .stages = kOnDevice}};
}

inline Field prune_field(std::optional<bool>& prune, Stages stages) {
  return {"prune",
          prune,
          kSwitch,
          "Whether to skip cells that cannot matter, which changes the speed but never the answer "
          "(default: where it pays)",
          {.role = Role::execution, .stages = stages}};
}

struct DeviceOptions {
  std::string device = "auto";
  std::optional<Index> threads;

  Fields fields() {
    return {{"device",
             device,
             "Where to compute",
             {.role = Role::execution,
              .stages = kOnDevice,
              .pattern = "^(auto|cpu|reference|gpu|opencl(:.*)?)$",
              .expected = "auto, cpu, gpu, opencl, opencl:NAME or reference",
              .placeholder = "auto|cpu|gpu|opencl[:NAME]|reference"}},
            threads_field(threads)};
  }
};

/// Says where an analysis runs, and so which of its three implementations.
struct Device {
  enum class Kind : std::uint8_t { reference, cpu, opencl };

  Kind kind = Kind::cpu;
  /// The value of --device that picks it, such as "cpu" or "opencl:NVIDIA H200".
  std::string name;
  int threads = 1;
  /// Lives as long as the process.
  OpenClDevice* opencl = nullptr;
  /// That one, and the others of its type that the request fits too.
  std::vector<OpenClDevice*> all_opencl;
  bool has_float64 = true;
  LaunchSettings settings;

  [[nodiscard]] bool is_gpu() const;
  /// The tuned value, if there is one and it is among the setting's candidates.
  [[nodiscard]] Index setting(const LaunchSetting& setting, Index default_value) const;
  /// Returns how many threads should send work to its OpenCL device, if `most` would keep a GPU
  /// busy.
  [[nodiscard]] int host_threads(Index most) const;
};

/// `one_core_seconds` estimates the job, so that `auto` can tell whether it repays a GPU's
/// start-up. A device that was asked for and is absent is an error.
Device choose_device(const DeviceOptions& options, double one_core_seconds);

struct DeviceInfo {
  std::string name;
  /// "cpu", "gpu" or "other".
  std::string type;
  std::string description;
};

std::vector<DeviceInfo> list_devices();
/// Lists only the devices that the request for this one fits.
std::vector<DeviceInfo> list_devices(const Device& chosen);

}  // namespace quadrat
