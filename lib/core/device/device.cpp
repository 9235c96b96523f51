#include "core/device/device.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/base/error.hpp"
#include "core/base/host.hpp"
#include "core/base/text.hpp"
#include "core/base/threads.hpp"
#include "core/device/opencl.hpp"

namespace quadrat {
namespace {

constexpr std::string_view kNamedOpenCl = "opencl:";

/// Loading a GPU's driver, creating a context and loading kernels that it has built before.
constexpr double kGpuStartUpSeconds = 0.6;
/// This is what each thread after the first adds, since two often share a core.
constexpr double kWorthOfAThread = 0.55;

std::string flag_value(const OpenClDevice& device) {
  return std::string(kNamedOpenCl) + device.name();
}

DeviceInfo info_of(const OpenClDevice* device) {
  return {flag_value(*device), std::string(device->type()), device->description()};
}

/// Returns the devices of the same type as the first that suits.
template <class Predicate>
std::vector<OpenClDevice*> find_opencl(const Predicate& suits) {
  std::vector<OpenClDevice*> found;
  std::ranges::copy_if(opencl_devices(), std::back_inserter(found), [&](OpenClDevice* device) {
    return suits(*device) && (found.empty() || device->type() == found[0]->type());
  });
  return found;
}

std::vector<OpenClDevice*> requested_opencl(const std::string& request) {
  const std::string wanted =
      request.starts_with(kNamedOpenCl) ? lower_case(request.substr(kNamedOpenCl.size())) : "";
  std::vector<OpenClDevice*> devices = find_opencl([&](const OpenClDevice& candidate) {
    if (request == "gpu") return candidate.is_gpu();
    return lower_case(candidate.name() + ' ' + candidate.description()).find(wanted) !=
           std::string::npos;
  });
  if (devices.empty() && is_opencl_lost_to_fork()) {
    throw InputError(
        "--device {}: OpenCL was started before this process was forked, and cannot be used in it; "
        "start processes afresh, or give --device cpu",
        excerpt(request));
  }
  if (devices.empty()) {
    throw InputError(
        "--device {}: this machine has no such device; 'quadrat devices' lists those it has",
        excerpt(request));
  }
  return devices;
}

/// QUADRAT_SIMD names the widest target to use, such as AVX2.
void limit_simd() {
  const char* name = std::getenv("QUADRAT_SIMD");  // NOLINT(concurrency-mt-unsafe): none is set
  if (name == nullptr || *name == 0) return;
  std::string known;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    if (lower_case(hwy::TargetName(target)) == lower_case(name)) {
      hwy::DisableTargets(target - 1);
      return;
    }
    known += fmt::format("{}{}", known.empty() ? "" : ", ", hwy::TargetName(target));
  }
  throw InputError("QUADRAT_SIMD: this processor has no {}; give one of {}", excerpt(name), known);
}

/// Highway numbers its targets so that the best has the lowest bit.
std::string best_simd_target() {
  const auto usable = hwy::SupportedTargets() & HWY_TARGETS;
  return hwy::TargetName(usable & -usable);
}

}  // namespace

bool Device::is_gpu() const {
  return opencl != nullptr && opencl->is_gpu();
}

Index Device::setting(const LaunchSetting& setting, Index default_value) const {
  const auto found = settings.find(setting.name);
  const bool is_candidate = found != settings.end() && found->second > 0 &&
                            std::ranges::count(setting.candidates, found->second) > 0;
  return is_candidate ? found->second : default_value;
}

int Device::host_threads(Index most) const {
  // A driver for the CPU needs the cores itself, and not all are safe among threads.
  return is_gpu() ? std::min(threads, static_cast<int>(most)) : 1;
}

Device choose_device(const DeviceOptions& options, double one_core_seconds) {
  checked(options);
  if (options.device == "reference") return {.kind = Device::Kind::reference, .name = "reference"};

  static std::once_flag simd;
  std::call_once(simd, limit_simd);
  const int threads = static_cast<int>(options.threads.value_or(default_threads()));
  std::vector<OpenClDevice*> opencl;
  if (options.device == "auto") {
    if (one_core_seconds / (1 + kWorthOfAThread * (threads - 1)) > kGpuStartUpSeconds) {
      opencl = find_opencl([](const OpenClDevice& device) {
        return device.is_gpu() && device.has_64_bit_atomics();
      });
    }
  } else if (options.device != "cpu") {
    opencl = requested_opencl(options.device);
  }
  if (opencl.empty()) return {.kind = Device::Kind::cpu, .name = "cpu", .threads = threads};
  return {.kind = Device::Kind::opencl,
          .name = flag_value(*opencl[0]),
          .threads = threads,
          .opencl = opencl[0],
          .all_opencl = opencl,
          .has_float64 = std::ranges::all_of(opencl, &OpenClDevice::has_float64)};
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices{list_devices({.kind = Device::Kind::cpu})[0],
                                  list_devices({.kind = Device::Kind::reference})[0]};
  for (const OpenClDevice* device : opencl_devices()) devices.push_back(info_of(device));
  return devices;
}

std::vector<DeviceInfo> list_devices(const Device& chosen) {
  if (chosen.kind == Device::Kind::reference)
    return {{"reference", "cpu", "the plain implementation, on one thread"}};
  if (chosen.kind == Device::Kind::cpu)
    return {{"cpu", "cpu",
             fmt::format("{}, {} threads, {}", processor_name(), default_threads(),
                         best_simd_target())}};
  std::vector<DeviceInfo> devices(chosen.all_opencl.size());
  std::ranges::transform(chosen.all_opencl, devices.begin(), info_of);
  return devices;
}

}  // namespace quadrat
