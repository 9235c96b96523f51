#pragma once

#include <string_view>

#include "core/base/index.hpp"

namespace quadrat {

/// Share `index` of `count` balanced, independent shares of a job. The first has index 0.
struct Shard {
  Index index = 0;
  Index count = 1;

  bool operator==(const Shard&) const = default;
};

inline constexpr Index kMaxShards = 100'000;

Shard parse_shard(std::string_view text);

}  // namespace quadrat
