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
/// Returns whether a CSV file begins as that of a profile does.
bool is_profile_table(std::string_view top);
inline constexpr OutputFormat kResultFormat{kResultKind, is_profile_table};

Document shard_document(const PartialResult& part, Shard shard);
Document result_document(Result result);
/// Returns the series of a document that has its samples.
TableView series_in(const Document& document, const std::string& dataset = "samples");
/// Reads a shard, or what a result was made from. `path` is for messages.
PartialResult to_partial_result(Document document, const std::string& path);

/// The motifs and discords for a person and for JSON, and the profile as CSV.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::mp
