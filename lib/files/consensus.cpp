#include "files/consensus.hpp"

#include <algorithm>

namespace quadrat::mp::consensus {

Document result_document(Result result, std::span<const TableView> series,
                         std::vector<std::string> names) {
  const Index window = result.parameters.at("window");
  const Index count = std::ssize(series);
  std::vector<double> samples;
  std::vector<std::string> times;
  for (Index k = 0; k < count; ++k) {
    const Index start = result.starts[k];
    const std::vector<double> own =
        columns_like(series[0], series[k]).read({start, start + window});
    samples.insert(samples.end(), own.begin(), own.end());
    times.push_back(series[k].time.empty() ? "" : series[k].time.text(start));
  }
  Document document{std::string(kResultKind),
                    std::move(result.parameters),
                    {{"radius", result.radius}, {"centre", result.centre}},
                    {{"start", as_vector(std::move(result.starts))},
                     {"distance", as_vector(std::move(result.distances))},
                     {"mpdist", as_matrix(std::move(result.mpdist), count)},
                     {"motif_samples", {std::move(samples), {count, window, series[0].columns}}},
                     {"series_names", as_vector(std::move(names))}}};
  if (series[0].columns > 1) document.arrays["names"] = as_vector(series[0].names);
  if (std::ranges::count(times, "") < count)
    document.arrays["start_time"] = as_vector(std::move(times));
  return document;
}

Presentation present(const Document& result, const Timelines&) {
  const auto& names = result.values_of<std::string>("series_names");
  const auto& mpdist = result.values_of<double>("mpdist");
  const Index count = std::ssize(names);
  Listing occurrences{
      "occurrences", count, {{"series", [&names](Index row) { return names[row]; }}}};
  occurrences.add(result, "start");
  occurrences.add(result, "distance");
  if (result.arrays.contains("start_time")) occurrences.add(result, "start_time");

  Listing table = occurrences;
  table.columns[0].cell = [&names](Index row) { return csv_cell(names[row]); };
  std::vector<std::pair<Index, Index>> pairs;
  for (Index b = 0; b < count; ++b) {
    table.columns.push_back({csv_cell("mpdist to " + names[b]),
                             [&mpdist, count, b](Index row) { return mpdist[row * count + b]; }});
    for (Index a = 0; a < b; ++a) pairs.emplace_back(a, b);
  }
  const auto distance = [&mpdist, count](std::pair<Index, Index> pair) {
    return mpdist[pair.first * count + pair.second];
  };
  std::ranges::stable_sort(pairs, {}, distance);
  const Listing nearest{
      "pairs",
      std::ssize(pairs),
      {{"a", [&names, pairs](Index row) { return names[pairs[row].first]; }},
       {"b", [&names, pairs](Index row) { return names[pairs[row].second]; }},
       {"mpdist", [distance, pairs](Index row) { return distance(pairs[row]); }}}};
  return {{{"window", result.parameters.at("window")}}, {occurrences, nearest}, table};
}

}  // namespace quadrat::mp::consensus
