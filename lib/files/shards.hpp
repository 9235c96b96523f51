#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/shard.hpp"
#include "files/document.hpp"

/// Files that each hold one shard of a job, whatever the analysis.
namespace quadrat {

void set_shard(Document& document, Shard shard);
Shard shard_of(const Document& document);
Record without_shard(Record parameters);

/// Returns whether a file passes on the times of its series. Of a job's shards, the first does so
/// for all. A series has times of its own.
bool holds_times(const Document& document);

/// Returns the paths in the order of their shards, having read no dataset. Refuses a file of
/// another kind, a foreign shard (one whose parameters differ), a doubled one and a missing one.
std::vector<std::string> complete_set_in_order(const std::vector<std::string>& paths,
                                               std::string_view kind, std::string_view made_by);

/// Merges the shards one at a time, so that the memory does not grow with their number. `decode`
/// turns a document and its path into a partial result, and `read` gets the document.
auto merge_shards(const std::vector<std::string>& paths, const auto& decode, const auto& read) {
  auto whole = decode(read(paths[0]), paths[0]);
  for (const std::string& path : std::span(paths).subspan(1)) whole.merge(decode(read(path), path));
  return whole;
}

auto merge_shards(const std::vector<std::string>& paths, const auto& decode) {
  return merge_shards(paths, decode,
                      [](const std::string& path) { return read_document(path).content; });
}

}  // namespace quadrat
