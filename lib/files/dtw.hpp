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
/// Returns whether a CSV file begins as that of a search does.
bool is_table_of_matches(std::string_view top);
inline constexpr OutputFormat kResultFormat{kResultKind, is_table_of_matches};

/// This is what a file may hold beside its answer: the samples and the names for the plot, and the
/// trace. Files of format 1 also lack the paths of all matches but the best.
inline constexpr auto kExtras = std::to_array<std::string_view>(
    {"samples", "names", "query_names", "trace_corners", "trace_envelope", "trace_distance",
     "corner_survivors", "survivors", "groups", "corner", "trace", "stretches", "stretch_samples",
     "path_cells", "path_offsets"});
inline constexpr std::size_t kExtrasBeyondFormat1 = 4;

/// A shard also holds the digests of the series and the query, which tell it from those of other
/// searches.
Document shard_document(PartialResult part, const Problem& problem, Shard shard);
Document result_document(Result result);
/// Reads the candidates of a shard, or the matches of a result. `path` is for messages.
PartialResult to_partial_result(Document document, const std::string& path);

/// Lists the matches for a person, for JSON and as CSV.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::dtw
