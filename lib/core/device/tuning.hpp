#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/device/device.hpp"

namespace quadrat {

/// Holds what an analysis offers for tuning one device.
struct TuningProblem {
  /// Solves a fixed problem, and returns the numbers of its answer.
  using Work = std::function<std::vector<double>(const Device&)>;

  std::vector<LaunchSetting> settings;
  /// This one is small enough for the reference.
  Work check;
  /// Large enough to keep the device busy.
  Work load;
};

struct Attempt {
  std::string setting;
  /// It is absent for the default value.
  std::optional<Index> value;
  /// The mean of its rounds. NaN if it has a fault.
  double seconds = 0;
  /// Why it cannot be used, if it cannot.
  std::string fault;
};

/// Goes through the settings in turn, and sets each in `device` to its fastest candidate that gives
/// the right answers. Fails if the settings that it begins with do not.
std::vector<Attempt> tune(const TuningProblem& tuning_problem, Device& device);

}  // namespace quadrat
