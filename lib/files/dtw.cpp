#include "files/dtw.hpp"

#include <algorithm>
#include <numeric>

#include "core/series/jump.hpp"
#include "files/shards.hpp"

namespace quadrat::dtw {
namespace {

Array as_rows(std::vector<double> samples, Index channels) {
  return channels == 1 ? as_vector(std::move(samples)) : as_matrix(std::move(samples), channels);
}

std::vector<double> take_rows(Document& document, const std::string& name, Index channels) {
  return document.take<double>(
      name, channels == 1 ? std::vector<Index>{-1} : std::vector<Index>{-1, channels});
}

void store_queries(const std::vector<Query>& queries, Arrays& arrays) {
  std::vector<double> samples;
  std::vector<Index> lengths;
  std::vector<FlatTolerances> tolerances;
  for (const Query& query : queries) {
    samples.insert(samples.end(), query.samples.begin(), query.samples.end());
    lengths.push_back(query.size());
    tolerances.insert(tolerances.end(), query.flat.begin(), query.flat.end());
  }
  arrays["query"] = as_rows(std::move(samples), queries[0].channels());
  if (tolerances.size() > 1) arrays["flat_tolerances"] = as_pairs<double>(tolerances);
  if (queries.size() == 1) return;
  arrays["query_lengths"] = as_vector(std::move(lengths));
  arrays["query_bands"] = as_vector(members_of(queries, &Query::band));
}

std::vector<Query> take_queries(Document& document, const Record& described) {
  const Parameters parameters = to_parameters(described);
  const Index channels = described.at("columns");
  const Index count = described.at("queries");
  if (channels < 1 || channels > kMaxChannels || count < 1 ||
      !(parameters.band || parameters.band_samples))
    throw InputError("it has no query or no band");
  const std::vector<double> all = take_rows(document, "query", channels);
  std::vector<std::vector<double>> samples;
  std::span<const double> rest = all;
  for (const Index length : count > 1
                                ? document.take<Index>("query_lengths", {count})
                                : std::vector<Index>{described.at("query_length").get<Index>()}) {
    if (length < 1 || length > std::ssize(rest) / channels)
      throw InputError("its query is cut short");
    samples.emplace_back(rest.begin(), rest.begin() + length * channels);
    rest = rest.subspan(length * channels);
  }
  const std::vector<double> pairs =
      count * channels > 1 ? document.take<double>("flat_tolerances", {count * channels, 2})
                           : std::vector{parameters.flat_tolerance.value_or(0),
                                         parameters.query_flat_tolerance.value_or(0)};
  std::vector<FlatTolerances> tolerances;
  for (std::size_t i = 0; i < pairs.size(); i += 2) tolerances.push_back({pairs[i], pairs[i + 1]});
  return queries_of(std::move(samples), tolerances, parameters);
}

Arrays arrays_of(const std::vector<Match>& matches, const std::vector<Query>& queries,
                 const Stretches& stretches) {
  const Index channels = queries[0].channels();
  Arrays arrays;
  arrays["start"] = as_vector(members_of(matches, &Match::start));
  arrays["distance"] = as_vector(members_of(matches, &Match::distance));
  if (queries.size() > 1) arrays["query_number"] = as_vector(members_of(matches, &Match::query));
  store_queries(queries, arrays);
  const std::span best = matches.empty()
                             ? std::span<const double>()
                             : window_of(matches[0], queries[matches[0].query], stretches);
  arrays["best_window"] = as_rows({best.begin(), best.end()}, channels);
  std::vector<Range> ranges;
  std::vector<double> all;
  for (const auto& [first, samples] : stretches) {
    ranges.push_back({first, first + std::ssize(samples) / channels});
    all.insert(all.end(), samples.begin(), samples.end());
  }
  arrays["stretches"] = as_pairs<Index>(ranges);
  arrays["stretch_samples"] = as_rows(std::move(all), channels);
  return arrays;
}

/// A file of format 1 has only the samples of its best window.
Stretches take_stretches(Document& document, const std::vector<Match>& matches, Index channels) {
  std::vector<double> best = take_rows(document, "best_window", channels);
  Stretches stretches;
  if (!document.arrays.contains("stretches")) {
    if (!matches.empty()) stretches[matches[0].start] = std::move(best);
    return stretches;
  }
  const auto ends = document.take<Index>("stretches", {-1, 2});
  const std::vector<double> all = take_rows(document, "stretch_samples", channels);
  std::span<const double> rest = all;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (ends[i] < (i == 0 ? 0 : ends[i - 1]) || ends[i + 1] <= ends[i] ||
        ends[i + 1] - ends[i] > std::ssize(rest) / channels)
      throw InputError("/stretches is out of range");
    const Index size = (ends[i + 1] - ends[i]) * channels;
    stretches[ends[i]].assign(rest.begin(), rest.begin() + size);
    rest = rest.subspan(size);
  }
  return stretches;
}

}  // namespace

Document shard_document(PartialResult part, const Problem& problem, Shard shard) {
  Document document{std::string(kShardKind),
                    std::move(part.parameters),
                    {{"skipped", part.skipped}, {"candidates", std::ssize(part.candidates)}},
                    arrays_of(part.candidates, part.queries, part.stretches)};
  document.parameters.update({{"series", problem.series.digest}, {"query", problem.query_digest}});
  set_shard(document, shard);
  return document;
}

Document result_document(Result result) {
  Arrays arrays = arrays_of(result.matches, result.queries, result.stretches);
  arrays["path"] = as_matrix(result.paths.empty() ? std::vector<Index>() : result.paths[0], 2);
  std::vector<Index> cells;
  std::vector<Index> offsets{0};
  for (const std::vector<Index>& path : result.paths) {
    cells.insert(cells.end(), path.begin(), path.end());
    offsets.push_back(std::ssize(cells) / 2);
  }
  arrays["path_cells"] = as_matrix(std::move(cells), 2);
  arrays["path_offsets"] = as_vector(std::move(offsets));
  if (!result.trace.distances.empty()) {
    arrays["trace_corners"] = as_vector(std::move(result.trace.corners));
    arrays["trace_envelope"] = as_vector(std::move(result.trace.envelopes));
    arrays["trace_distance"] = as_vector(std::move(result.trace.distances));
  }
  return {std::string(kResultKind), std::move(result.parameters), std::move(result.summary),
          std::move(arrays)};
}

PartialResult to_partial_result(Document document, const std::string& path) {
  return decoding(path, [&] {
    PartialResult part{.parameters = without_shard(parameters_of(document)),
                       .skipped = document.summary.at("skipped")};
    part.parameters.erase("series");
    part.parameters.erase("query");
    part.queries = take_queries(document, part.parameters);
    const auto starts = document.take<Index>("start", {-1});
    const auto distances = document.take<double>("distance", {std::ssize(starts)});
    const auto numbers = part.queries.size() > 1
                             ? document.take<Index>("query_number", {std::ssize(starts)})
                             : std::vector<Index>(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (numbers[i] < 0 || numbers[i] >= std::ssize(part.queries))
        throw InputError("/query_number is out of range");
      part.candidates.push_back({distances[i], starts[i], numbers[i]});
    }
    part.stretches = take_stretches(document, part.candidates, part.queries[0].channels());
    return part;
  });
}

bool is_table_of_matches(std::string_view top) {
  for (const std::string_view column : {"start,distance", ",query,length", ",name", ",time"}) {
    if (top.starts_with(column)) {
      top.remove_prefix(column.size());
    } else if (column.starts_with("start")) {
      return false;
    }
  }
  return top.starts_with('\n');
}

Presentation present(const Document& result, const Timelines& times) {
  const auto& starts = result.values_of<Index>("start");
  const auto listing = [&](bool is_csv) {
    Listing matches{"matches", std::ssize(starts)};
    matches.add(result, "start");
    matches.add(result, "distance");
    if (result.arrays.contains("query_number")) {
      const auto& numbers = result.values_of<Index>("query_number");
      const auto& lengths = result.values_of<Index>("query_lengths");
      matches.columns.push_back({"query", [&numbers](Index row) { return numbers[row]; }});
      matches.columns.push_back({"length", [&](Index row) { return lengths[numbers[row]]; }});
      if (result.arrays.contains("query_names")) {
        const auto& names = result.values_of<std::string>("query_names");
        matches.columns.push_back({"name", [&, is_csv](Index row) {
                                     return is_csv ? csv_cell(names[numbers[row]])
                                                   : names[numbers[row]];
                                   }});
      }
    }
    matches.add_time("time", times.first, [&starts](Index row) { return starts[row]; });
    return matches;
  };
  const Listing matches = listing(false);
  Record details = {{"approximate", result.summary.at("approximate") == 1}};
  if (starts.empty()) details["best_start"] = std::numeric_limits<double>::quiet_NaN();
  if (!starts.empty() && !times.first.empty())
    details["best_time"] = as_record(matches.columns.back().cell(0));
  // The step from the query's own copy to the next match says nothing.
  const std::span<const double> distances = result.values_of<double>("distance");
  const std::span inexact(std::ranges::upper_bound(distances, 0.0), distances.end());
  if (const auto count = count_before_jump(inexact)) {
    details["suggested_threshold"] = std::midpoint(inexact[*count - 1], inexact[*count]);
    details["matches_before_jump"] = std::ssize(distances) - std::ssize(inexact) + *count;
  }
  return {std::move(details), {matches}, listing(true)};
}

}  // namespace quadrat::dtw
