#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/base/shard.hpp"
#include "core/dtw/result.hpp"
#include "files/document.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

/// The search's two kinds of file, as docs/files.md lays them out.
namespace quadrat::dtw {

inline constexpr std::string_view kShardKind = "dtw-shard";
inline constexpr std::string_view kResultKind = "dtw-result";
inline constexpr OutputFormat kResultFormat{kResultKind, [](std::string_view top) {
                                              return top.starts_with("start,distance\n") ||
                                                     top.starts_with("start,distance,time\n");
                                            }};

/// This is what a result may hold beside its answer: the series for the plot, and the trace.
inline constexpr auto kExtras =
    std::to_array<std::string_view>({"samples", "trace_corners", "trace_envelope", "trace_distance",
                                     "corner_survivors", "survivors", "groups", "corner", "trace"});

/// A shard also holds the digests of the series and the query, which tell it from those of other
/// searches.
Document shard_document(PartialResult part, const Problem& problem, Shard shard);
Document result_document(Result result);
/// Reads the candidates of a shard, or the matches of a result. `path` is for messages.
PartialResult to_partial_result(Document document, const std::string& path);

/// Lists the matches for a person, for JSON and as CSV.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::dtw
