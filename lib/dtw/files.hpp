#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "command/outputs.hpp"
#include "dtw/analysis.hpp"
#include "io/document.hpp"
#include "io/render.hpp"

/// The search's two kinds of file, as docs/files.md lays them out.
namespace quadrat::dtw {

inline constexpr std::string_view kShardKind = "dtw-shard";
inline constexpr std::string_view kResultKind = "dtw-result";
inline constexpr OutputFormat kResultFormat{kResultKind, [](std::string_view top) {
                                              return top.starts_with("start,distance\n") ||
                                                     top.starts_with("start,distance,time\n");
                                            }};

/// What a result may hold beside its answer: the series for the plot, and the trace.
inline constexpr auto kExtras =
    std::to_array<std::string_view>({"samples", "trace_corners", "trace_envelope", "trace_distance",
                                     "corner_survivors", "survivors", "groups", "corner"});

/// The findings in some windows, and the question that they answer.
struct Search {
  /// Nothing found yet.
  Search() = default;
  Search(const Problem& problem, Findings found);

  /// `path` is for messages.
  void merge(Document shard, const std::string& path);

  Record parameters;
  std::vector<double> query;
  Findings findings;
};

/// The matches of a result, or the candidates of a shard. `path` is for messages.
Search to_search(Document document, const std::string& path);

/// The digests, of the series and of the query, tell it from the shards of other searches.
Document shard_document(Search search, Shard shard, const std::string& series_digest,
                        const std::string& query_digest);

/// Picks the matches, and adds the warping path of the best.
Document result_document(Search search);

/// The matches for a person, for JSON and as CSV. Notes what was skipped, an empty result and an
/// approximate one.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::dtw
