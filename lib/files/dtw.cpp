#include "files/dtw.hpp"

#include "files/shards.hpp"

namespace quadrat::dtw {
namespace {

Arrays arrays_of(std::span<const Match> matches, std::vector<double> query,
                 std::vector<double> best_window) {
  std::vector<Index> starts(matches.size());
  std::vector<double> distances(matches.size());
  std::ranges::transform(matches, starts.begin(), &Match::start);
  std::ranges::transform(matches, distances.begin(), &Match::distance);
  Arrays arrays;
  arrays["start"] = as_vector(std::move(starts));
  arrays["distance"] = as_vector(std::move(distances));
  arrays["query"] = as_vector(std::move(query));
  arrays["best_window"] = as_vector(std::move(best_window));
  return arrays;
}

}  // namespace

Document shard_document(PartialResult part, const Problem& problem, Shard shard) {
  Document document{std::string(kShardKind),
                    std::move(part.parameters),
                    {{"skipped", part.skipped}, {"candidates", std::ssize(part.candidates)}},
                    arrays_of(part.candidates, std::move(part.query), std::move(part.best_window))};
  document.parameters.update({{"series", problem.series.digest}, {"query", problem.query_digest}});
  set_shard(document, shard);
  return document;
}

Document result_document(Result result) {
  Arrays arrays = arrays_of(result.matches, std::move(result.query), std::move(result.best_window));
  arrays["path"] = as_matrix(std::move(result.path), 2);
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
    part.query = document.take<double>("query", {part.parameters.at("query_length")});
    if (part.query.empty() || !to_parameters(part.parameters).band_samples)
      throw InputError("its query is empty or has no band");
    const auto starts = document.take<Index>("start", {-1});
    const auto distances = document.take<double>("distance", {std::ssize(starts)});
    part.best_window =
        document.take<double>("best_window", {starts.empty() ? 0 : std::ssize(part.query)});
    for (std::size_t i = 0; i < starts.size(); ++i)
      part.candidates.push_back({distances[i], starts[i]});
    return part;
  });
}

Presentation present(const Document& result, const Timelines& times) {
  const auto& starts = result.values_of<Index>("start");
  Listing matches{"matches", std::ssize(starts)};
  matches.add(result, "start");
  matches.add(result, "distance");
  matches.add_time("time", times.first, [&](Index row) { return starts[row]; });
  Record details = {{"approximate", result.summary.at("approximate") == 1}};
  if (starts.empty()) details["best_start"] = std::numeric_limits<double>::quiet_NaN();
  if (!starts.empty() && !times.first.empty())
    details["best_time"] = as_record(matches.columns.back().cell(0));
  return {std::move(details), {matches}, matches};
}

}  // namespace quadrat::dtw
