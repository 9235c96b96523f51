#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/shard.hpp"
#include "command/outputs.hpp"
#include "io/document.hpp"
#include "io/render.hpp"
#include "mp/parameters.hpp"
#include "mp/profile.hpp"

/// The matrix profile's two kinds of file, as docs/files.md lays them out.
namespace quadrat::mp {

inline constexpr std::string_view kShardKind = "mp-shard";
inline constexpr std::string_view kResultKind = "mp-result";
inline constexpr OutputFormat kResultFormat{
    kResultKind, [](std::string_view top) {
      return top.starts_with("distance,index\n") || top.starts_with("distance,index,time\n") ||
             top.starts_with("distance,index,index_time\n") ||
             top.starts_with("distance,index,time,index_time\n");
    }};

Document shard_document(const Problem& problem, Shard shard,
                        const std::vector<PartialProfile>& pieces);

/// A profile of all windows, and the parameters of its problem.
struct WholeProfile {
  /// With no neighbours yet.
  explicit WholeProfile(Record problem);
  WholeProfile(const Problem& problem, PartialProfile found)
      : parameters(problem.describe()),
        profile(std::move(found)),
        flat(problem.rows.flat_windows()) {}

  /// `path` is for messages.
  void merge(Document shard, const std::string& path);

  Record parameters;
  PartialProfile profile;
  /// The first shard lists the runs of flat windows for all.
  std::vector<Range> flat;
};

/// What a result was made from. `path` is for messages.
WholeProfile to_whole_profile(Document result, const std::string& path);

/// Adds the `top` motifs and discords. Their windows do not overlap, unless a file that is being
/// audited has another `separation`.
Document result_document(WholeProfile whole, std::optional<Index> top,
                         std::optional<Index> separation = {});

/// The motifs and discords for a person and for JSON, and the profile as CSV.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::mp
