#include "files/regimes.hpp"

#include "core/base/numbers.hpp"
#include "files/series.hpp"

namespace quadrat::mp::regimes {

Document result_document(Result result, const TableView& series) {
  Document document{std::string(kResultKind),
                    std::move(result.parameters),
                    {{"regime_count", std::ssize(result.changes) + 1}},
                    {{"changes", as_vector(members_of(result.changes, &Change::row))},
                     {"change_score", as_vector(members_of(result.changes, &Change::score))},
                     {"change_p_value", as_vector(members_of(result.changes, &Change::p_value))},
                     {"score", as_vector(std::move(result.scores))},
                     {"samples", as_samples(series)}}};
  if (series.columns > 1) document.arrays["names"] = as_vector(series.names);
  return document;
}

Presentation present(const Document& result, const Timelines& times) {
  const auto& changes = result.values_of<Index>("changes");
  const auto start = [&changes](Index row) { return row == 0 ? 0 : changes[row - 1]; };
  const auto end = [&changes, rows = result.parameters.at("rows").get<Index>()](Index row) {
    return row < std::ssize(changes) ? changes[row] : rows;
  };
  // A regime has the score of the change with which it begins.
  const auto at_start = [&](const std::string& dataset) {
    return [&values = result.values_of<double>(dataset)](Index row) {
      return row == 0 ? kMissingValue : values[row - 1];
    };
  };
  Listing regimes{"regimes", std::ssize(changes) + 1, {{"start", start}, {"end", end}}};
  Listing table = regimes;
  table.columns.push_back({"score", at_start("change_score")});
  table.columns.push_back({"p_value", at_start("change_p_value")});
  for (Listing* listing : {&regimes, &table}) listing->add_time("time", times.first, start);
  return {{{"window", result.parameters.at("window")}, {"changes", changes}}, {regimes}, table};
}

}  // namespace quadrat::mp::regimes
