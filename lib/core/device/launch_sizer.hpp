#pragma once

#include <algorithm>

#include "core/base/index.hpp"

namespace quadrat {

/// Sizes the launches of a kernel by the time that earlier ones took. The watchdog of a display
/// ends a launch after a second or two, and GPUs differ a hundredfold in float64.
class LaunchSizer {
 public:
  static constexpr double kSecondsPerLaunch = 0.25;

  /// The first launch must be short on the slowest device.
  explicit LaunchSizer(double first_work) : work_(first_work) {}

  /// Returns how many of the items the next launch should take, which is at least one.
  template <class Items, class Work>
  [[nodiscard]] Index count(const Items& items, const Work& work_of) {
    Index taken = 0;
    for (taken_ = 0;
         taken < std::ssize(items) && (taken == 0 || taken_ + work_of(items[taken]) <= work_);)
      taken_ += work_of(items[taken++]);
    return taken;
  }

  /// Tells it how long that launch took. A small launch leaves the device partly idle, and so says
  /// little about a much larger one.
  void record(double seconds) {
    const double possible = taken_ * kSecondsPerLaunch / std::max(seconds, 1e-9);
    work_ =
        seconds > kSecondsPerLaunch ? possible : std::max(work_, std::min(possible, 8 * taken_));
  }

 private:
  double work_;
  double taken_ = 0;
};

}  // namespace quadrat
