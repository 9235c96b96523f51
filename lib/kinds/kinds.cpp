#include "kinds/kinds.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "dtw/files.hpp"
#include "mp/files.hpp"

namespace quadrat {
namespace {

void merge_profiles(Run& run, const std::vector<std::string>& paths, const MergeOptions& options) {
  const Record parameters = read_description(paths[0]).content.parameters;
  mp::WholeProfile whole = decoding(paths[0], [&] { return mp::WholeProfile(parameters); });
  for (const std::string& path : paths) whole.merge(run.read(path), path);
  run.phases().enter("compute");
  run.finish(mp::result_document(std::move(whole), options.top), mp::present);
}

void merge_searches(Run& run, const std::vector<std::string>& paths, const MergeOptions& options) {
  if (options.top)
    throw InputError("--top decides what a search may prune; give it to dtw-search, not to merge");
  dtw::Search whole;
  for (const std::string& path : paths) whole.merge(run.read(path), path);
  run.phases().enter("compute");
  run.finish(dtw::result_document(std::move(whole)), dtw::present);
}

constexpr std::array kShardKinds{ShardKind{mp::kShardKind, "mp-tile", merge_profiles},
                                 ShardKind{dtw::kShardKind, "dtw-search", merge_searches}};

}  // namespace

void declare(Options& options, MergeOptions& merge) {
  mp::declare_top(options, merge.top);
}

const ShardKind& shard_kind_of(const std::string& path) {
  const std::string kind = read_description(path).content.kind;
  const auto* found = std::ranges::find(kShardKinds, kind, &ShardKind::name);
  if (found != kShardKinds.end()) return *found;
  throw InputError("{}: is of kind '{}'; give files from 'quadrat mp-tile' or 'quadrat dtw-search'",
                   path, kind);
}

}  // namespace quadrat
