#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/noncopyable.hpp"
#include "core/base/record.hpp"
#include "core/base/threads.hpp"
#include "core/base/timing.hpp"
#include "core/device/device.hpp"

namespace quadrat {

/// Says where one call of an analysis runs, and how it talks to its caller. Calls that run at the
/// same time need a context each.
struct Context {
  Context() = default;
  explicit Context(DeviceOptions requested) : request(std::move(requested)) {}
  /// Returns a context that keeps to this device.
  static Context on(Device fixed);

  template <class... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) const {
    if (on_note) on_note(fmt::format(format, std::forward<Args>(args)...));
  }

  [[nodiscard]] int threads() const;
  /// Begins the phase "setup", which is for starting a device and building its kernels.
  void choose_device(double one_core_seconds);
  /// Adds to the statistic "share_computed", which pruning lowers.
  void count_cells(Index computed, Index all);

  /// Chooses the device and calls `work`. If `auto` has taken a GPU that turns out to be busy or
  /// too small, the work begins again on the CPU.
  auto on_device(double one_core_seconds, const auto& work) {
    const CancellationScope scope(&stop);
    choose_device(one_core_seconds);
    try {
      return work();
    } catch (const DeviceError& error) {
      if (request.device != "auto" || is_device_fixed) throw;
      note("the CPU takes over from {}", error.what());
      choose_device(0);
      return work();
    }
  }

  DeviceOptions request;
  /// A request to stop ends the call within a second, with the exception Cancelled.
  std::stop_token stop;
  /// Receives what is right but surprising.
  std::function<void(std::string_view)> on_note;
  /// Is called by any of the threads, but by one at a time. Each pass over the work begins with 0
  /// done and ends with all of it. It must not throw.
  std::function<void(Index done, Index total)> on_progress;
  /// Supplies what tuning has found for a device.
  std::function<LaunchSettings(const Device&)> load_settings;

  /// The call fills in the rest: where it ran, how long it took, and what else it counted or timed.
  Device device{.name = "cpu"};
  Phases phases;
  Record statistics = Record::object();
  bool is_device_fixed = false;
  Index cells_computed = 0;
  Index cells = 0;
};

/// Reports on one pass over some work. Any thread may advance it, which also polls for
/// cancellation.
class Progress : Noncopyable {
 public:
  Progress(const Context& context, Index total_work) : context_(context), total_(total_work) {
    report();
  }
  ~Progress();

  void advance(Index work);

 private:
  void report() const;

  const Context& context_;
  std::mutex mutex_;
  Index total_;
  Index done_ = 0;
};

}  // namespace quadrat
