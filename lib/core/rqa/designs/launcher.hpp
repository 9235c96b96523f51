#pragma once

#include <algorithm>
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

  /// A GPU starts about one work-group in a clock cycle. With small groups that takes longer than
  /// the little that a work-item does for one cell, and every such kernel would take the same time.
  static Index large_group(const OpenClDevice& device) {
    return std::clamp<Index>(device.largest_group() / kItems, 1, 16) * kItems;
  }

  Launcher(OpenClDevice& own, cl::CommandQueue own_queue, cl::Program program)
      : device(own), queue(std::move(own_queue)), program_(std::move(program)) {}

  /// The launches from now on count towards this operator.
  void begin(const char* operation) { key_ = std::string("seconds_in_") + operation; }

  /// A work-item for each of a few thousand lines, in small groups that reach every compute unit.
  void run(const char* name, Index items, const auto&... arguments) {
    start(name, {items, 1}, {kItems, 1}, arguments...);
  }

  /// A work-item for each cell of a table, in large groups.
  void run_on_cells(const char* name, Index columns, Index rows, const auto&... arguments) {
    start(name, {columns, rows}, {kItems, large_group(device) / kItems}, arguments...);
  }

  void clear(const cl::Buffer& buffer, Index words) {
    start("clear", {words, 1}, {large_group(device), 1}, buffer, narrow(words));
  }

  /// So many 32-bit words, all 0.
  cl::Buffer cleared(Index words) {
    cl::Buffer buffer = device.new_buffer(words * Index{sizeof(cl_uint)});
    clear(buffer, words);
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
  struct Extent {
    Index across, down;
  };

  void start(const char* name, Extent items, Extent group, const auto&... arguments) {
    if (items.across == 0) return;
    if (name_ != name) kernel_ = cl::Kernel(program_, (name_ = name).c_str());
    const cl::NDRange all(round_up(items.across, group.across), round_up(items.down, group.down));
    events_.emplace_back(
        key_, launch(queue, kernel_, all, cl::NDRange(group.across, group.down), arguments...));
  }

  cl::Program program_;
  std::string name_;
  cl::Kernel kernel_;
  std::string key_;
  std::vector<std::pair<std::string, cl::Event>> events_;
  Record seconds_ = {
      {"seconds_in_create", 0.0}, {"seconds_in_vertical", 0.0}, {"seconds_in_diagonal", 0.0}};
};

}  // namespace quadrat::rqa::designs
