#include "mp/files.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "base/error.hpp"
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

std::vector<Range> runs_in(const Document& document) {
  std::vector<Range> runs;
  if (!document.arrays.contains("flat")) return runs;
  document.require<Index>("flat", {-1, 2});
  const auto& ends = document.values_of<Index>("flat");
  for (std::size_t i = 0; i < ends.size(); i += 2) runs.push_back({ends[i], ends[i + 1]});
  return runs;
}

/// Returns the length of the longest run of windows that are copies of a run of neighbours.
Index longest_copy(const Document& result, const std::vector<Range>& flat) {
  const auto& distances = result.values_of<double>("distance");
  Index longest = 0;
  for (Index i = 0, run = 0; i < std::ssize(distances); ++i) {
    run = distances[i] < 1e-9 && !is_among(flat, i) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

void note_trivial_profile(const Document& result) {
  const Index windows = result.summary.at("windows");
  const Index window = result.parameters.at("window");
  const auto& motifs = result.values_of<Index>("motifs");
  const std::vector<Range> flat = runs_in(result);
  if (result.summary.at("no_match") == windows) {
    note(is_self_join(result.parameters) &&
                 windows <= result.parameters.at("exclusion").get<Index>() + 1
             ? "no pair fits: no two windows are further apart than the exclusion; lower --window "
               "or --exclusion"
             : "no pair fits: too few windows are free of missing values and jumps in time; lower "
               "--window");
  } else if (motifs.empty() && result.parameters.at("top") > 0) {
    note(fmt::format("no motif: every window overlaps its nearest neighbour; {}",
                     windows > window
                         ? fmt::format("--exclusion {} seeks neighbours that do not", window - 1)
                         : "lower --window"));
  } else if (!motifs.empty() && is_among(flat, motifs[0])) {
    note("the motifs are flat windows, since no other pair is left");
  }
  if (const Index copied = is_self_join(result.parameters) ? 0 : longest_copy(result, flat);
      copied >= std::min(window, windows)) {
    note(fmt::format(
        "{} windows in a row are at a distance of 0, so the series is joined with its own samples; "
        "for its repeats, leave out --against",
        copied));
  }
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
  if (shard.index == 0) document.arrays["flat"] = as_pairs<Index>(problem.rows.flat_windows());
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
    std::ranges::copy(runs_in(shard), std::back_inserter(flat));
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
    whole.flat = runs_in(result);
    return whole;
  });
}

Document result_document(WholeProfile whole, std::optional<Index> chosen_top,
                         std::optional<Index> chosen_separation) {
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
  const Index separation =
      chosen_separation.value_or(std::max(document.parameters.at("exclusion").get<Index>(),
                                          document.parameters.at("window").get<Index>() - 1));
  document.parameters["separation"] = separation;
  document.arrays["flat"] = as_pairs<Index>(whole.flat);
  document.summary =
      summarise(profile, whole.profile.cells, document.parameters.at("fraction") < 1);
  document.arrays["motifs"] =
      as_vector(find_motifs(profile, top, separation, self_join, whole.flat));
  document.arrays["discords"] = as_vector(find_discords(profile, top, separation));
  store(document, "", std::move(profile));
  return document;
}

Presentation present(const Document& result, const Timelines& times) {
  note_trivial_profile(result);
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
