#pragma once

#include "core/device/opencl_loader.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/index.hpp"
#include "core/base/noncopyable.hpp"

namespace quadrat {

/// This is a program that may still be building.
struct PendingProgram {
  /// Waits for it. A cancelled wait leaves the build running, for the next call that needs it.
  [[nodiscard]] cl::Program get() const;

  std::shared_future<cl::Program> built;
};

/// One OpenCL device, with the context and the programs that have been made for it. Those cost
/// up to seconds, so they are made on first use and kept for the points of a batch.
/// Any threads may use it at once.
class OpenClDevice {
 public:
  using Definitions = std::map<std::string, Index>;

  explicit OpenClDevice(cl::Device device);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The platform, the driver and the size.
  [[nodiscard]] std::string description() const;
  /// "cpu", "gpu" or "other".
  [[nodiscard]] std::string_view type() const;
  [[nodiscard]] bool is_gpu() const { return type() == "gpu"; }
  [[nodiscard]] bool has_float64() const;
  /// The counts of lines and the neighbours of windows need these.
  [[nodiscard]] bool has_64_bit_atomics() const;
  [[nodiscard]] Index compute_units() const;
  /// Returns the most work-items that a work-group may have.
  [[nodiscard]] Index largest_group() const;
  [[nodiscard]] Index largest_buffer_bytes() const;
  [[nodiscard]] Index memory_bytes() const;
  [[nodiscard]] Index local_memory_bytes() const;

  /// Starts building it. Ask for all programs before waiting for any: they build side by side.
  PendingProgram program(std::string_view source, const Definitions& definitions,
                         bool optimise = true);
  /// Builds without our cache, to measure how long that takes. The driver may still have it in its
  /// own cache.
  cl::Program build_afresh(std::string_view source);
  const cl::Context& context();
  cl::CommandQueue new_queue(cl_command_queue_properties properties = 0);
  cl::Buffer new_buffer(Index bytes, cl_mem_flags flags = CL_MEM_READ_WRITE);

  /// Uploads a vector or a span.
  template <class Values>
  cl::Buffer upload(const Values& values) {
    const std::size_t bytes = std::span(values).size_bytes();
    cl::Buffer buffer = new_buffer(std::max<Index>(static_cast<Index>(bytes), 1));
    if (bytes > 0) new_queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, values.data());
    return buffer;
  }

  /// Returns a buffer that has `count` such values once the queue has come to it.
  template <class Value>
  cl::Buffer filled(const cl::CommandQueue& queue, Index count, Value value) {
    // A simulator that checks kernels takes a filled buffer for undefined.
    if (!is_gpu()) return upload(std::vector<Value>(count, value));
    const Index bytes = std::max<Index>(count, 1) * Index{sizeof(Value)};
    cl::Buffer buffer = new_buffer(bytes);
    queue.enqueueFillBuffer(buffer, value, 0, bytes);
    return buffer;
  }

  /// Calls `action`. cl::Error names only the call that failed; this adds the device and the cause.
  template <class Action>
  auto guarded(const Action& action) const {
    const std::unique_lock turn = take_turn();
    try {
      return action();
    } catch (const cl::Error& error) {
      throw explain(error);
    }
  }

 private:
  [[nodiscard]] cl::Program build(cl::Program program, const std::string& options) const;
  /// Devices that are no GPU take turns: they share the same cores, and PoCL can crash if two run
  /// one kernel at once. An action must therefore finish its kernels on them.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> take_turn() const;
  [[nodiscard]] DeviceError explain(const cl::Error& error) const;

  cl::Device device_;
  std::string name_;
  /// Guards the context and the programs.
  std::recursive_mutex mutex_;
  std::optional<cl::Context> context_;
  std::map<std::string, std::shared_future<cl::Program>> programs_;
};

/// Host memory from which a device copies at the full speed of its bus.
template <class Element>
class PinnedMemory : Noncopyable {
 public:
  PinnedMemory(OpenClDevice& device, cl::CommandQueue queue, Index count)
      : queue_(std::move(queue)),
        buffer_(device.new_buffer(count * Index{sizeof(Element)}, CL_MEM_ALLOC_HOST_PTR)),
        values_(static_cast<Element*>(queue_.enqueueMapBuffer(
                    buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, count * sizeof(Element))),
                count) {}
  ~PinnedMemory() {
    // The C calls, which do not throw.
    clEnqueueUnmapMemObject(queue_(), buffer_(), values_.data(), 0, nullptr, nullptr);
    clFinish(queue_());
  }

  [[nodiscard]] std::span<Element> values() const { return values_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  std::span<Element> values_;
};

/// Returns the devices of all platforms, GPUs first. There are none without a loader or a driver.
std::vector<OpenClDevice*> opencl_devices();
/// The threads of a driver do not survive a fork, so a child of a process that has used one has no
/// devices.
bool is_opencl_lost_to_fork();

/// Checks a kernel's argument, which counts within a tile and so in 32 bits.
inline cl_int narrow(Index value) {
  if (!std::in_range<cl_int>(value)) throw Error("{} is too large for a kernel's argument", value);
  return static_cast<cl_int>(value);
}

inline cl_int2 as_int2(Range range) {
  return {{narrow(range.begin), narrow(range.end)}};
}

inline void set_argument(cl::Kernel& kernel, cl_uint& position, const auto& argument) {
  kernel.setArg(position++, argument);
}

template <class... Arguments>
void set_argument(cl::Kernel& kernel, cl_uint& position, const std::tuple<Arguments...>& several) {
  std::apply([&](const auto&... each) { (set_argument(kernel, position, each), ...); }, several);
}

/// Starts a kernel with the arguments in the order of its declaration. A tuple stands for several.
template <class... Arguments>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& items,
                 const cl::NDRange& group, const Arguments&... arguments) {
  cl_uint position = 0;
  (set_argument(kernel, position, arguments), ...);
  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group, nullptr, &done);
  return done;
}

/// Returns how long a finished command ran, on a queue that was made for profiling.
inline double seconds_of(const cl::Event& event) {
  return 1e-9 * static_cast<double>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                    event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
}

/// Fills a vector or a span from the start of a buffer, once the queue's earlier commands are done.
void download(const cl::CommandQueue& queue, const cl::Buffer& buffer, auto&& values) {
  if (values.empty()) return;
  // NVIDIA's driver holds up all other queues while it waits inside a read.
  queue.finish();
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, std::span(values).size_bytes(), values.data());
}

}  // namespace quadrat
