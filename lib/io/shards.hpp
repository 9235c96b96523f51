#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/shard.hpp"
#include "io/document.hpp"

/// Files that each hold one shard of a job, whatever the analysis.
namespace quadrat {

void set_shard(Document& document, Shard shard);
Shard shard_of(const Document& document);
Record without_shard(Record parameters);

/// Whether a file passes on the times of its series. Of a job's shards, the first does so for all.
/// A series has times of its own.
bool holds_times(const Document& document);

/// Returns the paths in the order of their shards, having read no dataset. Refuses a file of
/// another kind, a foreign shard (one whose parameters differ), a doubled one and a missing one.
std::vector<std::string> complete_set_in_order(const std::vector<std::string>& paths,
                                               std::string_view kind, std::string_view made_by);

}  // namespace quadrat
