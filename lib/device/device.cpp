#include "device/device.hpp"

#include <hwy/targets.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/host.hpp"
#include "base/options.hpp"
#include "base/text.hpp"
#include "device/opencl.hpp"
#include "device/threads.hpp"

namespace quadrat {
namespace {

constexpr std::string_view kNamedOpenCl = "opencl:";
constexpr Index kMostThreads = 1024;
/// Loading a GPU's driver, creating a context and building the kernels.
constexpr double kGpuStartUpSeconds = 1.5;

std::string flag_value(const OpenClDevice& device) {
  return std::string(kNamedOpenCl) + device.name();
}

void require_known(const std::string& request) {
  const bool known = request == "auto" || request == "cpu" || request == "reference" ||
                     request == "gpu" || request == "opencl" || request.starts_with(kNamedOpenCl);
  if (!known) throw InputError("a device is auto, cpu, gpu, opencl, opencl:NAME or reference");
}

template <class Predicate>
OpenClDevice* find_opencl(const Predicate& suits) {
  std::vector<OpenClDevice>& devices = opencl_devices();
  const auto found = std::ranges::find_if(devices, suits);
  return found == devices.end() ? nullptr : &*found;
}

OpenClDevice* requested_opencl(const std::string& request) {
  require_known(request);
  const std::string wanted =
      request.starts_with(kNamedOpenCl) ? lower_case(request.substr(kNamedOpenCl.size())) : "";
  OpenClDevice* device = find_opencl([&](const OpenClDevice& candidate) {
    if (request == "gpu") return candidate.is_gpu();
    return lower_case(candidate.name() + ' ' + candidate.description()).find(wanted) !=
           std::string::npos;
  });
  if (device == nullptr) {
    throw InputError(
        "--device {}: this machine has no such device; 'quadrat devices' lists those it has",
        excerpt(request));
  }
  return device;
}

/// Highway numbers its targets so that the best has the lowest bit.
std::string best_simd_target() {
  const auto usable = hwy::SupportedTargets() & HWY_TARGETS;
  return hwy::TargetName(usable & -usable);
}

}  // namespace

int Device::feeders(int most) const {
  // A driver for the CPU needs the cores itself, and not all are safe among threads.
  return opencl->is_gpu() ? std::min(threads, most) : 1;
}

void declare(Options& options, DeviceOptions& device) {
  const auto parser = [&device](const std::string& text) {
    require_known(text);
    device.device = text;
  };
  options.custom("--device", "auto|cpu|gpu|opencl[:NAME]|reference", parser,
                 "Where to compute (default: auto)");
  options.integer("--threads", device.threads, {1, kMostThreads},
                  "CPU threads (default: OMP_NUM_THREADS, or all cores)");
}

Device choose_device(const DeviceOptions& options, double one_core_seconds) {
  if (options.device == "reference") return {.kind = Device::Kind::reference, .name = "reference"};

  const int threads = static_cast<int>(options.threads.value_or(default_threads()));
  OpenClDevice* opencl = nullptr;
  if (options.device == "auto") {
    if (one_core_seconds / threads > kGpuStartUpSeconds) {
      opencl = find_opencl(
          [](const OpenClDevice& device) { return device.is_gpu() && device.has_64_bits(); });
    }
  } else if (options.device != "cpu") {
    opencl = requested_opencl(options.device);
  }
  if (opencl == nullptr) return {.kind = Device::Kind::cpu, .name = "cpu", .threads = threads};
  return {.kind = Device::Kind::opencl,
          .name = flag_value(*opencl),
          .threads = threads,
          .opencl = opencl};
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices{
      {"cpu", "cpu",
       fmt::format("{}, {} threads, {}", processor_name(), default_threads(), best_simd_target())},
      {"reference", "cpu", "the plain implementation, on one thread"}};
  for (const OpenClDevice& device : opencl_devices()) {
    devices.push_back({flag_value(device), std::string(device.type()), device.description()});
  }
  return devices;
}

}  // namespace quadrat
