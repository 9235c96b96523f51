#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "audit/examination.hpp"
#include "command/run.hpp"

/// What the tools that serve every analysis can do with each kind of file.
namespace quadrat {

struct MergeOptions {
  /// Of a matrix profile's motifs and discords.
  std::optional<Index> top;
};

void declare(Options& options, MergeOptions& merge);

struct Kind {
  std::string_view name;
  std::string_view made_by;
  void (*examine)(audit::Examination& file);
  /// For a shard that `merge` takes: joins a complete set, in order, and finishes the run.
  void (*merge)(Run& run, const std::vector<std::string>& paths,
                const MergeOptions& options) = nullptr;
  /// What it may hold or lack, or name differently, and still give the same answer.
  std::span<const std::string_view> extras;
  /// Datasets that choose among values that tie, and so may differ where those values agree.
  std::span<const std::string_view> choices;
  /// This is what `merge` makes of a set of them.
  OutputFormat merged;
};

/// Refuses one that this version does not know. `path` is for the message.
const Kind& kind_named(const std::string& name, const std::string& path);

/// Refuses a file that is no shard for `merge`.
const Kind& shard_kind_of(const std::string& path);

}  // namespace quadrat
