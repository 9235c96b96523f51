#include "dtw/files.hpp"

#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "dtw/warping_path.hpp"
#include "io/shards.hpp"

namespace quadrat::dtw {
namespace {

Document common_part(std::string_view kind, Search& search, std::span<const Match> matches) {
  std::vector<Index> starts;
  std::vector<double> distances;
  for (const Match& match : matches) {
    starts.push_back(match.start);
    distances.push_back(match.distance);
  }
  Document document;
  document.kind = kind;
  document.parameters = std::move(search.parameters);
  document.arrays["start"] = as_vector(std::move(starts));
  document.arrays["distance"] = as_vector(std::move(distances));
  document.arrays["query"] = as_vector(search.query);
  document.arrays["best_window"] = as_vector(search.findings.best_window);
  return document;
}

void note_what_needs_saying(const Document& result) {
  const Record& summary = result.summary;
  const Index windows = summary.at("windows");
  const Index skipped = summary.at("skipped");
  if (skipped > 0)
    note(
        fmt::format("{} of the {} windows touch a missing value or a jump in time, and are skipped",
                    skipped, windows));
  if (summary.at("found") == 0)
    note(skipped == windows ? "no match: no window is left" : "no match within the threshold");
  if (result.arrays.at("best_window") == result.arrays.at("query"))
    note("the best match is the query itself, sample for sample");
  if (summary.at("approximate") == 1)
    note("the paper's design is approximate: it may miss matches, and its distances are not exact");
  if (result.parameters.at("design") == name_of(kDesigns, Design::baseline))
    note("the baseline normalises by running sums, which a large offset or a spike makes wrong");
}

}  // namespace

Search::Search(const Problem& problem, Findings found)
    : parameters(problem.describe()), query(problem.query.samples), findings(std::move(found)) {}

void Search::merge(Document shard, const std::string& path) {
  decoding(path, [&] {
    parameters = without_shard(shard.parameters);
    parameters.erase("series");
    parameters.erase("query");
    goal_of(parameters);
    query = shard.take<double>("query", {parameters.at("query_length")});
    if (query.empty() || parameters.at("band_samples") < 0)
      throw InputError("its query is empty or has no band");

    const auto starts = shard.take<Index>("start", {-1});
    const auto distances = shard.take<double>("distance", {std::ssize(starts)});
    Findings found{
        .best_window = shard.take<double>("best_window", {starts.empty() ? 0 : std::ssize(query)}),
        .skipped = shard.summary.at("skipped")};
    for (std::size_t i = 0; i < starts.size(); ++i)
      found.candidates.push_back({distances[i], starts[i]});
    findings.add(std::move(found));
  });
}

Search to_search(Document document, const std::string& path) {
  Search search;
  search.merge(std::move(document), path);
  return search;
}

Document shard_document(Search search, Shard shard, const std::string& series_digest,
                        const std::string& query_digest) {
  Document document = common_part(kShardKind, search, search.findings.candidates);
  document.parameters.update({{"series", series_digest}, {"query", query_digest}});
  set_shard(document, shard);
  document.summary = {{"skipped", search.findings.skipped},
                      {"candidates", std::ssize(search.findings.candidates)}};
  return document;
}

Document result_document(Search search) {
  const std::vector<Match> picks = pick(search.findings.candidates, goal_of(search.parameters));
  if (!picks.empty() && std::isinf(picks.back().distance)) {
    throw InputError(
        "the raw distance of the window at {} is too large for float64; mark its extreme values as "
        "missing, or give --threshold",
        picks.back().start);
  }
  Document document = common_part(kResultKind, search, picks);
  const Record& parameters = document.parameters;
  const Match best = picks.empty() ? Match{std::numeric_limits<double>::quiet_NaN(), -1} : picks[0];
  document.summary = {
      {"windows", parameters.at("windows")},
      {"skipped", search.findings.skipped},
      {"found", std::ssize(picks)},
      {"best_start", best.start},
      {"best_distance", best.distance},
      {"approximate", parameters.at("design") == name_of(kDesigns, Design::paper) ? 1 : 0}};

  std::vector<Index> path;
  if (!picks.empty()) {
    const Query query(search.query, parameters.at("band_samples"), parameters.at("raw") == 1,
                      flat_tolerances_of(parameters));
    path = warping_path(query, query.values_of(search.findings.best_window));
  }
  document.arrays["path"] = as_matrix(std::move(path), 2);
  return document;
}

Presentation present(const Document& result, const Timelines& times) {
  note_what_needs_saying(result);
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
