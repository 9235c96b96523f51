#pragma once

#include <string>
#include <string_view>

#include "core/base/shard.hpp"
#include "core/mp/result.hpp"
#include "files/document.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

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

Document shard_document(const PartialResult& part, Shard shard);
Document result_document(Result result);
/// Reads a shard, or what a result was made from. `path` is for messages.
PartialResult to_partial_result(Document document, const std::string& path);

/// The motifs and discords for a person and for JSON, and the profile as CSV.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::mp
