#include "core/device/opencl.hpp"

#include <unistd.h>
#include <atomic>

#include "core/base/text.hpp"
#include "core/base/threads.hpp"

namespace quadrat {
namespace {

/// Warnings are off, since some drivers print them on our standard error.
constexpr const char* kBuildOptions = "-cl-std=CL1.2 -w";

std::atomic<pid_t> process_with_drivers = 0;

/// The devices are never destroyed, since at exit a driver may be gone before our handles are.
std::vector<OpenClDevice*> discover() {
  if (!open_opencl_loader()) return {};
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    return {};  // the loader's way of saying that no driver is installed
  }
  std::vector<OpenClDevice*> found;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    try {
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    } catch (const cl::Error&) {
      continue;  // a driver without its hardware must not hide the other platforms
    }
    for (cl::Device& device : devices) found.push_back(new OpenClDevice(std::move(device)));
  }
  std::ranges::stable_partition(found, &OpenClDevice::is_gpu);
  return found;
}

}  // namespace

bool is_opencl_lost_to_fork() {
  return process_with_drivers != 0 && process_with_drivers != getpid();
}

std::vector<OpenClDevice*> opencl_devices() {
  if (is_opencl_lost_to_fork()) return {};
  process_with_drivers = getpid();
  static const auto* const devices = new std::vector(discover());
  return *devices;
}

OpenClDevice::OpenClDevice(cl::Device device)
    : device_(std::move(device)), name_(trim(device_.getInfo<CL_DEVICE_NAME>())) {}

std::string OpenClDevice::description() const {
  const cl::Platform platform(device_.getInfo<CL_DEVICE_PLATFORM>());
  const std::string vendor = platform.getInfo<CL_PLATFORM_NAME>();
  return fmt::format("{} {}, {} compute units, {} MiB",
                     vendor == "Portable Computing Language" ? "PoCL" : vendor,
                     device_.getInfo<CL_DRIVER_VERSION>(), compute_units(), memory_bytes() >> 20);
}

std::string_view OpenClDevice::type() const {
  const cl_device_type type = device_.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "cpu";  // first, as a simulator claims every type
  return (type & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "other";
}

bool OpenClDevice::has_float64() const {
  return device_.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
}

bool OpenClDevice::has_64_bit_atomics() const {
  return device_.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_int64_extended_atomics") !=
         std::string::npos;
}

Index OpenClDevice::compute_units() const {
  return device_.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

Index OpenClDevice::largest_group() const {
  return static_cast<Index>(device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
}

Index OpenClDevice::largest_buffer_bytes() const {
  return static_cast<Index>(device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
}

Index OpenClDevice::memory_bytes() const {
  return static_cast<Index>(device_.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
}

Index OpenClDevice::local_memory_bytes() const {
  return static_cast<Index>(device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
}

const cl::Context& OpenClDevice::context() {
  const std::scoped_lock lock(mutex_);
  if (!context_) context_.emplace(device_);
  return *context_;
}

cl::Program PendingProgram::get() const {
  while (built.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
    check_cancellation();
  return built.get();
}

PendingProgram OpenClDevice::program(std::string_view source, const Definitions& definitions,
                                     bool optimise) {
  std::string options = kBuildOptions;
  if (!optimise) options += " -cl-opt-disable";
  for (const auto& [name, value] : definitions) options += fmt::format(" -D{}={}", name, value);
  const std::scoped_lock lock(mutex_);
  std::shared_future<cl::Program>& built = programs_[fmt::format("{}\n{}", options, source)];
  if (!built.valid()) {
    // Drivers for CPUs build one program at a time anyway, and not all are safe among threads.
    built = std::async(is_gpu() ? std::launch::async : std::launch::deferred, &OpenClDevice::build,
                       this, cl::Program(context(), std::string(source)), options);
  }
  return {built};
}

cl::Program OpenClDevice::build_afresh(std::string_view source) {
  return build(cl::Program(context(), std::string(source)), kBuildOptions);
}

cl::Program OpenClDevice::build(cl::Program program, const std::string& options) const {
  try {
    program.build({device_}, options.c_str());
  } catch (const cl::Error&) {
    throw DeviceError("{}: cannot build a kernel{}; use --device cpu. The compiler says: {}", name_,
                      has_float64() && has_64_bit_atomics()
                          ? ""
                          : ", perhaps for lack of float64 or 64-bit atomics",
                      program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
  }
  return program;
}

cl::CommandQueue OpenClDevice::new_queue(cl_command_queue_properties properties) {
  return {context(), device_, properties};
}

cl::Buffer OpenClDevice::new_buffer(Index bytes, cl_mem_flags flags) {
  return {context(), flags, static_cast<std::size_t>(bytes)};
}

std::unique_lock<std::recursive_mutex> OpenClDevice::take_turn() const {
  static std::recursive_mutex others;
  return is_gpu() ? std::unique_lock<std::recursive_mutex>() : std::unique_lock(others);
}

DeviceError OpenClDevice::explain(const cl::Error& error) const {
  const bool out_of_memory = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                             error.err() == CL_INVALID_BUFFER_SIZE ||
                             error.err() == CL_OUT_OF_HOST_MEMORY;
  return DeviceError{"{}: {} failed with OpenCL error {}; {}use --device cpu", name_, error.what(),
                     error.err(),
                     out_of_memory ? "it is out of memory, so give a smaller --tile or " : ""};
}

}  // namespace quadrat
