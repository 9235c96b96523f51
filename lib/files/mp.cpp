#include "files/mp.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/error.hpp"
#include "files/series.hpp"
#include "files/shards.hpp"

namespace quadrat::mp {
namespace {

/// Stores a row for each neighbour that a window has.
void store_found(Document& document, const std::string& side,
                 const std::vector<PartialProfile>& pieces, Neighbours PartialProfile::* member) {
  const bool has_levels = depth_of(document.parameters).levels > 1;
  std::vector<Index> windows;
  std::vector<Index> levels;
  std::vector<double> distances;
  std::vector<Index> indices;
  for (const PartialProfile& piece : pieces) {
    const Neighbours& neighbours = piece.*member;
    for (Index i = 0; i < std::ssize(neighbours.indices); ++i) {
      if (neighbours.indices[i] < 0) continue;
      windows.push_back(neighbours.windows.begin + i / neighbours.depth.size());
      if (has_levels) levels.push_back(i % neighbours.depth.size() / neighbours.depth.ranks);
      distances.push_back(neighbours.distances[i]);
      indices.push_back(neighbours.indices[i]);
    }
  }
  document.arrays[side + "_window"] = as_vector(std::move(windows));
  if (has_levels) document.arrays[side + "_level"] = as_vector(std::move(levels));
  document.arrays[side + "_distance"] = as_vector(std::move(distances));
  document.arrays[side + "_index"] = as_vector(std::move(indices));
}

/// The result spans only the windows that the shard lists, so that merging it takes no longer than
/// reading it.
Neighbours take_found(Document& document, const std::string& side, Index window_count,
                      Depth depth) {
  const auto windows = document.take<Index>(side + "_window", {-1});
  const auto distances = document.take<double>(side + "_distance", {std::ssize(windows)});
  const auto indices = document.take<Index>(side + "_index", {std::ssize(windows)});
  const auto levels = depth.levels > 1
                          ? document.take<Index>(side + "_level", {std::ssize(windows)})
                          : std::vector<Index>(windows.size());
  if (windows.empty()) return {};
  const auto [first, last] = std::ranges::minmax(windows);
  if (first < 0 || last >= window_count || std::ranges::min(levels) < 0 ||
      std::ranges::max(levels) >= depth.levels)
    throw InputError("/{}_window is out of range", side);
  Neighbours neighbours({first, last + 1}, depth);
  for (std::size_t i = 0; i < windows.size(); ++i)
    neighbours.offer(windows[i], distances[i], indices[i], levels[i]);
  return neighbours;
}

/// A profile has an axis for its levels and one for its ranks only if it has several.
std::vector<Index> shape_of(Index windows, Depth depth) {
  std::vector<Index> shape{windows};
  for (const Index extent : {depth.levels, depth.ranks}) {
    if (extent > 1) shape.push_back(extent);
  }
  return shape;
}

Neighbours take(Document& document, const std::string& prefix, Index windows, Depth depth) {
  Neighbours neighbours;
  neighbours.windows = {0, windows};
  neighbours.depth = depth;
  neighbours.distances = document.take<double>(prefix + "distance", shape_of(windows, depth));
  neighbours.indices = document.take<Index>(prefix + "index", shape_of(windows, depth));
  return neighbours;
}

void store(Document& document, const std::string& prefix, Neighbours neighbours) {
  const std::vector<Index> shape = shape_of(neighbours.windows.size(), neighbours.depth);
  document.arrays[prefix + "distance"] = {std::move(neighbours.distances), shape};
  document.arrays[prefix + "index"] = {std::move(neighbours.indices), shape};
}

void store_data(Document& document, const std::optional<Data>& data) {
  if (!data) return;
  document.arrays["samples"] = as_samples(data->series);
  document.arrays["names"] = as_vector(data->series.names);
  if (data->against) document.arrays["against_samples"] = as_samples(*data->against);
}

/// Each list of channels is filled up with -1.
Array as_channel_table(const std::vector<std::vector<Index>>& lists, Index channels) {
  std::vector<Index> table;
  for (const std::vector<Index>& list : lists) {
    table.insert(table.end(), list.begin(), list.end());
    table.insert(table.end(), channels - list.size(), -1);
  }
  return as_matrix(std::move(table), channels);
}

void store_levels(Document& document, Result& result) {
  if (result.levels.empty()) return;
  Arrays& arrays = document.arrays;
  arrays["motif_level"] = as_vector(std::move(result.motif_levels));
  arrays["discord_level"] = as_vector(std::move(result.discord_levels));
  arrays["level_motif"] = as_vector(members_of(result.levels, &Level::motif));
  arrays["level_discord"] = as_vector(members_of(result.levels, &Level::discord));
  const Index channels = document.parameters.at("columns");
  if (channels == 1) {
    arrays["lengths"] = as_vector(lengths_of(from_record<Parameters>(document.parameters)));
    return;
  }
  arrays["motif_channels"] = as_channel_table(result.motif_channels, channels);
  arrays["discord_channels"] = as_channel_table(result.discord_channels, channels);
  arrays["level_channels"] =
      as_channel_table(members_of(result.levels, &Level::channels), channels);
  arrays["level_bits"] = as_vector(members_of(result.levels, &Level::bits));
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
  store_data(document, part.data);
  return document;
}

Document result_document(Result result) {
  Document document{std::string(kResultKind), std::move(result.parameters),
                    std::move(result.summary)};
  store(document, "", std::move(result.profile));
  if (!result.right.windows.empty()) {
    store(document, "right_", std::move(result.right));
    store(document, "left_", std::move(result.left));
  }
  document.arrays["flat"] = as_pairs<Index>(result.flat);
  document.arrays["motifs"] = as_vector(std::move(result.motifs));
  document.arrays["discords"] = as_vector(std::move(result.discords));
  store_levels(document, result);
  store_data(document, result.data);
  if (document.parameters.at("chain") == 1)
    document.arrays["chain"] = as_vector(std::move(result.chain));
  if (document.parameters.at("occurrences") == 1) {
    const std::vector<Occurrence>& all = result.occurrences;
    document.arrays["occurrence_motif"] = as_vector(members_of(all, &Occurrence::motif));
    document.arrays["occurrence_start"] = as_vector(members_of(all, &Occurrence::start));
    document.arrays["occurrence_distance"] = as_vector(members_of(all, &Occurrence::distance));
  }
  return document;
}

TableView series_in(const Document& document, const std::string& dataset) {
  const Index columns = parameters_of(document).at("columns");
  document.require<double>(dataset,
                           columns > 1 ? std::vector<Index>{-1, columns} : std::vector<Index>{-1});
  TableView series = table_in_memory({document.values_of<double>(dataset), columns}, "the series");
  if (document.arrays.contains("names")) {
    document.require<std::string>("names", {columns});
    series.names = document.values_of<std::string>("names");
  }
  return series;
}

PartialResult to_partial_result(Document document, const std::string& path) {
  return decoding(path, [&] {
    PartialResult part{.parameters = without_shard(parameters_of(document)),
                       .flat = runs_in(document)};
    const Index windows = part.parameters.at("windows");
    if (windows < 1 || windows > kMaxWindows) throw InputError("windows is out of range");
    PartialProfile& profile = part.pieces.emplace_back();
    profile.cells = document.summary.at("cells");
    const Depth depth = depth_of(part.parameters);
    if (document.kind == kShardKind) {
      profile.of_rows = take_found(document, "row", windows, depth);
      profile.of_columns = take_found(document, "column", part.is_self_join() ? windows : 0, depth);
    } else {
      const bool has_sides = part.is_self_join() && !part.parameters.contains("max_window");
      profile.of_rows = take(document, has_sides ? "right_" : "", windows, depth);
      if (has_sides) profile.of_columns = take(document, "left_", windows, depth);
    }
    if (needs_samples(part.parameters) && document.arrays.contains("samples")) {
      Data& data = part.data.emplace(Data{series_in(document)});
      if (!part.is_self_join()) data.against = series_in(document, "against_samples");
      if (data.series.rows != windows + part.parameters.at("window").get<Index>() - 1)
        throw InputError("/samples has the wrong length");
    }
    return part;
  });
}

}  // namespace quadrat::mp
