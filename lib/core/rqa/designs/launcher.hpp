#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/record.hpp"
#include "core/device/opencl.hpp"

namespace quadrat::rqa::designs {

/// This mirrors kernels/rqa/operators.cl.
struct KernelTile {
  cl_int dimension, delay, vectors, theiler, top, left, rows, columns;
};

/// Starts the kernels of one program on one tile, and times them by profiling events.
class Launcher {
 public:
  static constexpr Index kItems = 64;

  Launcher(OpenClDevice& own, cl::CommandQueue own_queue, cl::Program program)
      : device(own), queue(std::move(own_queue)), program_(std::move(program)) {}

  /// The launches from now on count towards this operator.
  void begin(const char* operation) { key_ = std::string("seconds_in_") + operation; }

  template <class... Arguments>
  void run(const char* name, Index across, Index down, const Arguments&... arguments) {
    if (across == 0) return;
    if (name_ != name) kernel_ = cl::Kernel(program_, (name_ = name).c_str());
    events_.emplace_back(key_, launch(queue, kernel_, cl::NDRange(round_up(across, kItems), down),
                                      cl::NDRange(kItems, 1), arguments...));
  }

  /// So many 32-bit words, all 0.
  cl::Buffer cleared(Index words) {
    cl::Buffer buffer = device.new_buffer(round_up(words, kItems) * Index{sizeof(cl_uint)});
    run("clear", words, 1, buffer);
    return buffer;
  }

  /// Adds the time of what the host does in an operator's place.
  void add_seconds(double seconds) { add_numbers(seconds_, {{key_, seconds}}); }

  /// Waits for them all.
  Record seconds() {
    queue.finish();
    for (const auto& [key, event] : std::exchange(events_, {}))
      seconds_[key] = seconds_.value(key, 0.0) + seconds_of(event);
    return seconds_;
  }

  OpenClDevice& device;
  cl::CommandQueue queue;

 private:
  cl::Program program_;
  std::string name_;
  cl::Kernel kernel_;
  std::string key_;
  std::vector<std::pair<std::string, cl::Event>> events_;
  Record seconds_ = {
      {"seconds_in_create", 0.0}, {"seconds_in_vertical", 0.0}, {"seconds_in_diagonal", 0.0}};
};

}  // namespace quadrat::rqa::designs
