#include "mp/files.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "io/shards.hpp"
#include "mp/motifs.hpp"

namespace quadrat::mp {
namespace {

bool is_self_join(const Record& parameters) {
  return !parameters.contains("against");
}

/// As three columns, of only the windows that have a neighbour.
void store_found(Document& document, const std::string& side,
                 const std::vector<PartialProfile>& pieces, Neighbours PartialProfile::* member) {
  std::vector<Index> windows;
  std::vector<double> distances;
  std::vector<Index> indices;
  for (const PartialProfile& piece : pieces) {
    const Neighbours& neighbours = piece.*member;
    for (Index i = 0; i < neighbours.windows.size(); ++i) {
      if (neighbours.indices[i] < 0) continue;
      windows.push_back(neighbours.windows.begin + i);
      distances.push_back(neighbours.distances[i]);
      indices.push_back(neighbours.indices[i]);
    }
  }
  document.arrays[side + "_window"] = as_vector(std::move(windows));
  document.arrays[side + "_distance"] = as_vector(std::move(distances));
  document.arrays[side + "_index"] = as_vector(std::move(indices));
}

void merge_found(Document& document, const std::string& side, Neighbours& neighbours) {
  const auto windows = document.take<Index>(side + "_window", {-1});
  const auto distances = document.take<double>(side + "_distance", {std::ssize(windows)});
  const auto indices = document.take<Index>(side + "_index", {std::ssize(windows)});
  for (std::size_t i = 0; i < windows.size(); ++i) {
    if (windows[i] < 0 || windows[i] >= neighbours.windows.end)
      throw InputError("/{}_window is out of range", side);
    neighbours.offer(windows[i], distances[i], indices[i]);
  }
}

void store(Document& document, const std::string& prefix, Neighbours neighbours) {
  document.arrays[prefix + "distance"] = as_vector(std::move(neighbours.distances));
  document.arrays[prefix + "index"] = as_vector(std::move(neighbours.indices));
}

Record summarise(const Neighbours& profile, Index cells, bool is_partial) {
  double sum = 0;
  double least = std::numeric_limits<double>::quiet_NaN();
  double most = least;
  for (const double distance : profile.distances) {
    if (std::isinf(distance)) continue;
    sum += distance;
    if (!(distance >= least)) least = distance;
    if (!(distance <= most)) most = distance;
  }
  return {{"windows", profile.windows.size()},
          {"no_match", std::ranges::count(profile.indices, -1)},
          {"motif_distance", least},
          {"discord_distance", most},
          {"profile_sum", sum},
          {"cells", cells},
          {"partial", is_partial ? 1 : 0}};
}

std::string profile_csv(const Document& result) {
  const auto& distances = result.values_of<double>("distance");
  const auto& indices = result.values_of<Index>("index");
  std::string text = "distance,index\n";
  for (std::size_t i = 0; i < indices.size(); ++i)
    fmt::format_to(std::back_inserter(text), "{},{}\n", distances[i], indices[i]);
  return text;
}

}  // namespace

Document shard_document(const Problem& problem, Shard shard,
                        const std::vector<PartialProfile>& pieces) {
  Document document;
  document.kind = kShardKind;
  document.parameters = problem.describe();
  set_shard(document, shard);
  Index cells = 0;
  for (const PartialProfile& piece : pieces) cells += piece.cells;
  document.summary["cells"] = cells;
  store_found(document, "row", pieces, &PartialProfile::of_rows);
  store_found(document, "column", pieces, &PartialProfile::of_columns);
  return document;
}

WholeProfile::WholeProfile(Record problem) : parameters(without_shard(std::move(problem))) {
  const auto windows = parameters.at("windows").get<Index>();
  if (windows < 1 || windows > kMostWindows) throw InputError("windows is out of range");
  profile = empty_profile(windows, is_self_join(parameters));
}

void WholeProfile::merge(Document shard, const std::string& path) {
  decoding(path, [&] {
    merge_found(shard, "row", profile.of_rows);
    merge_found(shard, "column", profile.of_columns);
    profile.cells += shard.summary.at("cells").get<Index>();
  });
}

WholeProfile to_whole_profile(Document result, const std::string& path) {
  return decoding(path, [&] {
    WholeProfile whole(result.parameters);
    const auto take = [&](const std::string& prefix, Neighbours& neighbours) {
      neighbours.distances = result.take<double>(prefix + "distance", {neighbours.windows.size()});
      neighbours.indices = result.take<Index>(prefix + "index", {neighbours.windows.size()});
    };
    const bool self_join = is_self_join(result.parameters);
    take(self_join ? "right_" : "", whole.profile.of_rows);
    if (self_join) take("left_", whole.profile.of_columns);
    whole.profile.cells = result.summary.at("cells");
    return whole;
  });
}

Document result_document(WholeProfile whole, std::optional<Index> chosen_top) {
  const Index top = chosen_top.value_or(kDefaultTop);
  Document document;
  document.kind = kResultKind;
  document.parameters = std::move(whole.parameters);
  document.parameters["top"] = top;
  const bool self_join = is_self_join(document.parameters);

  Neighbours profile = self_join ? whole.profile.of_rows : std::move(whole.profile.of_rows);
  if (self_join) {
    profile.merge(whole.profile.of_columns);
    store(document, "right_", std::move(whole.profile.of_rows));
    store(document, "left_", std::move(whole.profile.of_columns));
  }
  const Index exclusion = document.parameters.at("exclusion");
  document.summary =
      summarise(profile, whole.profile.cells, document.parameters.at("fraction") < 1);
  document.arrays["motifs"] = as_vector(find_motifs(profile, top, exclusion, self_join));
  document.arrays["discords"] = as_vector(find_discords(profile, top, exclusion));
  store(document, "", std::move(profile));
  return document;
}

Presentation present(const Document& result) {
  const auto& distances = result.values_of<double>("distance");
  const auto& indices = result.values_of<Index>("index");
  Record motifs = Record::array();
  for (Index a : result.values_of<Index>("motifs")) {
    const double distance = distances[a];
    Index b = indices[a];
    if (is_self_join(result.parameters) && b < a) std::swap(a, b);
    motifs.push_back({{"a", a}, {"b", b}, {"distance", distance}});
  }
  Record discords = Record::array();
  for (const Index start : result.values_of<Index>("discords"))
    discords.push_back({{"start", start}, {"distance", distances[start]}});
  return {
      {{"partial", result.summary.at("partial") == 1}, {"motifs", motifs}, {"discords", discords}},
      profile_csv};
}

}  // namespace quadrat::mp
