#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/index.hpp"
#include "base/names.hpp"
#include "device/knob.hpp"

namespace quadrat {

class OpenClDevice;
class Options;

enum class Precision : std::uint8_t { float32 = 32, float64 = 64 };
inline constexpr Names<Precision, 2> kPrecisions{
    {{"32", Precision::float32}, {"64", Precision::float64}}};

struct DeviceOptions {
  /// auto, cpu, reference, gpu, opencl or opencl:NAME.
  std::string device = "auto";
  std::optional<Index> threads;
};

void declare(Options& options, DeviceOptions& device);
void declare_threads(Options& options, std::optional<Index>& threads);

/// Where an analysis runs, and so which of its three implementations.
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
  KnobSettings settings;

  [[nodiscard]] bool is_gpu() const;
  /// The tuned value, if there is one and it is among the knob's candidates.
  [[nodiscard]] Index setting(const Knob& knob, Index usual) const;
  /// How many threads should send work to its OpenCL device, if `most` would keep a GPU busy.
  [[nodiscard]] int feeders(Index most) const;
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
/// Only those that the request for this one fits.
std::vector<DeviceInfo> list_devices(const Device& chosen);

}  // namespace quadrat
