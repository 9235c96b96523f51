#include "files/consensus.hpp"

#include <algorithm>
#include <array>

#include "audit/examine.hpp"
#include "core/base/numbers.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/pair_distances.hpp"

namespace quadrat::mp::consensus {

void examine_result(audit::AuditedFile& file) {
  const Document& stored = file.content();
  const Index count = file.parameters().at("series_count");
  const Index centre = stored.summary.at("centre");
  stored.require<Index>("start", {count});
  stored.require<double>("distance", {count});
  stored.require<double>("mpdist", {count, count});
  audit::expect(centre >= 0 && centre < count, "its centre is no series");
  if (!file.has_inputs()) return;

  std::vector<TableView> series;
  for (const Input& source : file.inputs()) series.push_back(reopen_table(source));
  if (series.size() == 1) series = columns_as_series(series[0]);
  audit::expect(std::ssize(series) == count, "its inputs have {} series, not {}", series.size(),
                count);
  const auto parameters = from_record<Parameters>(file.parameters());
  const auto& starts = stored.values_of<Index>("start");
  const auto& distances = stored.values_of<double>("distance");
  double seconds = 0;
  for (Index k = 0; k < count; ++k) {
    const Problem join({series[centre], series[k]}, {.window = parameters.window,
                                                     .raw = parameters.raw,
                                                     .power = parameters.power,
                                                     .missing = parameters.missing});
    const PairDistances measure(join, file.cpu().threads());
    const Index level = join.channel_count() - 1;
    audit::expect(measure.is_pair(starts[centre], starts[k], level) &&
                      measure.agree(measure(starts[centre], starts[k], level), distances[k]),
                  "series {} has no window at row {} with a distance of {}", k, starts[k],
                  distances[k]);
    seconds += static_cast<double>(count) * estimate(join).seconds;
  }
  const double size = parameters.raw ? std::ranges::max(stored.values_of<double>("mpdist")) +
                                           std::ranges::max(distances)
                                     : 1;
  const double tolerance = kDistanceTolerance * size;
  audit::expect(is_within(stored.summary.at("radius"), std::ranges::max(distances), tolerance),
                "its radius is not the largest of its distances");
  if (!file.affords_whole(seconds)) return;
  // Equally near windows may take each other's place.
  constexpr auto kTies = std::to_array<std::string_view>(
      {"centre", "start", "distance", "motif_samples", "start_time", "series_names"});
  file.expect_same(result_document(analyse(series, parameters, file.cpu()), series, {}),
                   {tolerance, kTies});
}

}  // namespace quadrat::mp::consensus
