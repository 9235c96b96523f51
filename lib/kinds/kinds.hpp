#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command/run.hpp"

/// What the tools that serve every analysis can do with each kind of file.
namespace quadrat {

struct MergeOptions {
  /// Of a matrix profile's motifs and discords.
  std::optional<Index> top;
};

void declare(Options& options, MergeOptions& merge);

struct ShardKind {
  std::string_view name;
  std::string_view made_by;
  /// Joins a complete set, in the order of its shards, and finishes the run.
  void (*merge)(Run& run, const std::vector<std::string>& paths, const MergeOptions& options);
};

/// Refuses a file that is no shard for `merge`.
const ShardKind& shard_kind_of(const std::string& path);

}  // namespace quadrat
