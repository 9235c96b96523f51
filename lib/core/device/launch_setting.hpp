#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/base/index.hpp"

namespace quadrat {

/// A launch setting, such as the size of a work-group. It changes the speed, never the answer.
struct LaunchSetting {
  std::string_view name;
  /// This is what `quadrat tune` may choose. Any places at the end that are not needed hold 0.
  std::array<Index, 5> candidates;
};

/// A setting that is absent has its usual value.
using LaunchSettings = std::map<std::string, Index, std::less<>>;

}  // namespace quadrat
