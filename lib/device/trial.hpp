#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "device/device.hpp"

namespace quadrat {

/// What an analysis offers for tuning one device.
struct Trial {
  /// Solves a fixed problem, and returns the numbers of its answer.
  using Work = std::function<std::vector<double>(const Device&)>;

  std::vector<Knob> knobs;
  /// Small enough for the reference.
  Work check;
  /// Large enough to keep the device busy.
  Work load;
};

struct Attempt {
  std::string knob;
  /// None for the usual one.
  std::optional<Index> value;
  /// The mean of its rounds. NaN if it has a fault.
  double seconds = 0;
  /// Why it cannot be used, if it cannot.
  std::string fault;
};

/// Goes through the knobs in turn, and sets each in `device` to its fastest candidate that gives
/// the right answers. Fails if the settings that it begins with do not.
std::vector<Attempt> tune(const Trial& trial, Device& device);

}  // namespace quadrat
