#include "files/mp.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/error.hpp"
#include "files/shards.hpp"

namespace quadrat::mp {
namespace {

bool is_self_join(const Record& parameters) {
  return !parameters.contains("against");
}

/// Stores three columns, of only the windows that have a neighbour.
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

/// The result spans only the windows that the shard lists, so that merging it takes no longer than
/// reading it.
Neighbours take_found(Document& document, const std::string& side, Index window_count) {
  const auto windows = document.take<Index>(side + "_window", {-1});
  const auto distances = document.take<double>(side + "_distance", {std::ssize(windows)});
  const auto indices = document.take<Index>(side + "_index", {std::ssize(windows)});
  if (windows.empty()) return {};
  const auto [first, last] = std::ranges::minmax(windows);
  if (first < 0 || last >= window_count) throw InputError("/{}_window is out of range", side);
  Neighbours neighbours({first, last + 1});
  for (std::size_t i = 0; i < windows.size(); ++i)
    neighbours.offer(windows[i], distances[i], indices[i]);
  return neighbours;
}

Neighbours take(Document& document, const std::string& prefix, Index windows) {
  Neighbours neighbours;
  neighbours.windows = {0, windows};
  neighbours.distances = document.take<double>(prefix + "distance", {windows});
  neighbours.indices = document.take<Index>(prefix + "index", {windows});
  return neighbours;
}

void store(Document& document, const std::string& prefix, Neighbours neighbours) {
  document.arrays[prefix + "distance"] = as_vector(std::move(neighbours.distances));
  document.arrays[prefix + "index"] = as_vector(std::move(neighbours.indices));
}

std::vector<Range> runs_in(const Document& document) {
  std::vector<Range> runs;
  if (!document.arrays.contains("flat")) return runs;
  document.require<Index>("flat", {-1, 2});
  const auto& ends = document.values_of<Index>("flat");
  for (std::size_t i = 0; i < ends.size(); i += 2) runs.push_back({ends[i], ends[i + 1]});
  return runs;
}

}  // namespace

Document shard_document(const PartialResult& part, Shard shard) {
  Index cells = 0;
  for (const PartialProfile& piece : part.pieces) cells += piece.cells;
  Document document{std::string(kShardKind), part.parameters, {{"cells", cells}}};
  set_shard(document, shard);
  store_found(document, "row", part.pieces, &PartialProfile::of_rows);
  store_found(document, "column", part.pieces, &PartialProfile::of_columns);
  if (shard.index == 0) document.arrays["flat"] = as_pairs<Index>(part.flat);
  return document;
}

Document result_document(Result result) {
  Document document{std::string(kResultKind), std::move(result.parameters),
                    std::move(result.summary)};
  store(document, "", std::move(result.profile));
  if (is_self_join(document.parameters)) {
    store(document, "right_", std::move(result.right));
    store(document, "left_", std::move(result.left));
  }
  document.arrays["flat"] = as_pairs<Index>(result.flat);
  document.arrays["motifs"] = as_vector(std::move(result.motifs));
  document.arrays["discords"] = as_vector(std::move(result.discords));
  return document;
}

PartialResult to_partial_result(Document document, const std::string& path) {
  return decoding(path, [&] {
    PartialResult part{.parameters = without_shard(parameters_of(document)),
                       .flat = runs_in(document)};
    const Index windows = part.parameters.at("windows");
    if (windows < 1 || windows > kMaxWindows) throw InputError("windows is out of range");
    PartialProfile& profile = part.pieces.emplace_back();
    profile.cells = document.summary.at("cells");
    if (document.kind == kShardKind) {
      profile.of_rows = take_found(document, "row", windows);
      profile.of_columns = take_found(document, "column", part.is_self_join() ? windows : 0);
    } else {
      profile.of_rows = take(document, part.is_self_join() ? "right_" : "", windows);
      if (part.is_self_join()) profile.of_columns = take(document, "left_", windows);
    }
    return part;
  });
}

Presentation present(const Document& result, const Timelines& times) {
  const auto& distances = result.values_of<double>("distance");
  const auto& indices = result.values_of<Index>("index");
  const auto& pairs = result.values_of<Index>("motifs");
  const auto& starts = result.values_of<Index>("discords");
  const bool self_join = is_self_join(result.parameters);
  const Timeline& time_of_neighbours = self_join ? times.first : times.second;

  const auto a = [&, self_join](Index row) {
    return self_join ? std::min(pairs[row], indices[pairs[row]]) : pairs[row];
  };
  const auto b = [&, a](Index row) { return pairs[row] + indices[pairs[row]] - a(row); };
  Listing motifs{"motifs", std::ssize(pairs), {{"a", a}, {"b", b}, {"distance", [&](Index row) {
                                                                      return distances[pairs[row]];
                                                                    }}}};
  motifs.add_time("a_time", times.first, a);
  motifs.add_time("b_time", time_of_neighbours, b);

  const auto start = [&](Index row) { return starts[row]; };
  Listing discords{
      "discords",
      std::ssize(starts),
      {{"start", start}, {"distance", [&](Index row) { return distances[starts[row]]; }}}};
  discords.add_time("time", times.first, start);

  Listing profile{.rows = std::ssize(distances)};
  profile.add(result, "distance");
  profile.add(result, "index");
  profile.add_time("time", times.first, std::identity());
  profile.add_time("index_time", time_of_neighbours, [&](Index row) { return indices[row]; });
  return {{{"partial", result.summary.at("partial") == 1}}, {motifs, discords}, profile};
}

}  // namespace quadrat::mp
