#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/index.hpp"

namespace quadrat {

/// A launch setting, such as the size of a work-group. It changes the speed, never the answer.
struct Knob {
  std::string_view name;
  /// What `quadrat tune` may choose. Any places at the end that are not needed hold 0.
  std::array<Index, 5> candidates;
};

/// By name. A knob that is absent has its usual value.
using KnobSettings = std::map<std::string, Index, std::less<>>;

}  // namespace quadrat
