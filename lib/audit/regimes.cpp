#include "files/regimes.hpp"

#include <algorithm>

#include "audit/examine.hpp"

namespace quadrat::mp::regimes {

void examine_result(audit::AuditedFile& file) {
  const Document& stored = file.content();
  const Index rows = file.parameters().at("rows");
  const auto parameters = from_record<Parameters>(file.parameters());
  stored.require<Index>("changes", {stored.summary.at("regime_count").get<Index>() - 1});
  const auto& changes = stored.values_of<Index>("changes");
  stored.require<double>("change_score", {std::ssize(changes)});
  stored.require<double>("change_p_value", {std::ssize(changes)});
  stored.require<double>("score", {rows});
  audit::expect(std::ranges::adjacent_find(changes, std::greater_equal()) == changes.end() &&
                    (changes.empty() || (changes.front() > 0 && changes.back() < rows)),
                "its changes are not rows in ascending order");
  if (!file.has_inputs()) return;
  const TableView series = series_in_memory(reopen_table(file.input(0)));
  file.expect_samples(series);
  if (!file.affords_whole(estimate({.rows = rows, .columns = series.columns}, parameters).seconds))
    return;

  // Which of two equally near windows is a neighbour depends on the device, and may move a change.
  const std::vector<Change> again = analyse(series, parameters, file.cpu()).changes;
  audit::expect(again.size() == changes.size(),
                "it has {} changes, and computing it again gives {}", changes.size(), again.size());
  for (std::size_t k = 0; k < changes.size(); ++k) {
    constexpr double kScoreTolerance = 0.02;
    const double score = stored.values_of<double>("change_score")[k];
    audit::expect(
        std::abs(again[k].row - changes[k]) <= parameters.window &&
            is_within(again[k].score, score, kScoreTolerance),
        "it has a change at row {} with a score of {}, and computing it again gives {} and {}",
        changes[k], score, again[k].row, again[k].score);
  }
  file.count_as_recomputed();
}

}  // namespace quadrat::mp::regimes
