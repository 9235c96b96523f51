#include "files/shards.hpp"

#include <algorithm>
#include <map>

#include "files/series.hpp"

namespace quadrat {
namespace {

constexpr const char* kIndexKey = "shard";
constexpr const char* kCountKey = "shards";

struct ShardFile {
  std::string path;
  Shard shard;
  /// All parameters but the shard's index.
  Record job;
};

/// Compares with the job that most files belong to, so that the stranger is the one named.
void require_one_job(const std::vector<ShardFile>& files) {
  std::map<std::string, Index> votes;
  for (const ShardFile& file : files) ++votes[to_json(file.job)];
  const ShardFile& typical = *std::ranges::max_element(
      files, {}, [&](const ShardFile& file) { return votes[to_json(file.job)]; });
  for (const ShardFile& file : files) {
    Record keys = typical.job;
    keys.update(file.job);
    for (const auto& entry : keys.items()) {
      const Record found = file.job.value(entry.key(), Record());
      const Record expected = typical.job.value(entry.key(), Record());
      if (found == expected) continue;
      throw InputError(
          "{}: is a foreign shard, with {} = {} where {} has {}; join the shards of one run",
          file.path, entry.key(), to_json(found), typical.path, to_json(expected));
    }
  }
}

}  // namespace

void set_shard(Document& document, Shard shard) {
  document.parameters.update({{kIndexKey, shard.index}, {kCountKey, shard.count}});
}

Shard shard_of(const Document& document) {
  return parse_shard(fmt::format("{}/{}", to_json(document.parameters.at(kIndexKey)),
                                 to_json(document.parameters.at(kCountKey))));
}

Record without_shard(Record parameters) {
  parameters.erase(kIndexKey);
  parameters.erase(kCountKey);
  return parameters;
}

bool holds_times(const Document& document) {
  return document.kind != kSeriesKind && document.parameters.value(kIndexKey, Index{0}) == 0;
}

std::vector<std::string> complete_set_in_order(const std::vector<std::string>& paths,
                                               std::string_view kind, std::string_view made_by) {
  std::vector<ShardFile> files;
  for (const std::string& path : paths) {
    const Document document = read_heading(path).content;
    require_kind(path, document, kind, made_by);
    files.push_back(
        {path, decoding(path, [&] { return shard_of(document); }), document.parameters});
    files.back().job.erase(kIndexKey);
  }
  require_one_job(files);

  const Index count = files.at(0).shard.count;
  std::vector<std::string> ordered(count);
  for (const ShardFile& file : files) {
    std::string& place = ordered[file.shard.index];
    if (!place.empty()) {
      throw InputError("{}: shard {}/{} is given twice, first as {}; give each shard once",
                       file.path, file.shard.index, count, place);
    }
    place = file.path;
  }
  if (const auto gap = std::ranges::find(ordered, ""); gap != ordered.end()) {
    throw InputError(
        "{0}: its set is missing shard {1}/{2}; add the file from 'quadrat {3} --shard {1}/{2}'",
        files[0].path, gap - ordered.begin(), count, made_by);
  }
  return ordered;
}

}  // namespace quadrat
