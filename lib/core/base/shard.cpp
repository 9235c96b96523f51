#include "core/base/shard.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos) {
    const Index index = parse_integer(text.substr(0, slash)).value_or(-1);
    const Index count = parse_integer(text.substr(slash + 1)).value_or(-1);
    if (0 <= index && index < count && count <= kMaxShards) return {index, count};
  }
  throw InputError("give I/N with 0 <= I < N <= {}, such as 0/4 for the first of four", kMaxShards);
}

}  // namespace quadrat
