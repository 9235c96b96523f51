#include "core/series/preparation.hpp"

#include <algorithm>
#include <cmath>

#include "core/series/z_scores.hpp"

namespace quadrat {
namespace {

/// Returns where the values of a column that are not missing stand in the table.
std::vector<Index> places_of_values(const Table& table, Index column) {
  std::vector<Index> places;
  for (Index place = column; place < std::ssize(table.values); place += table.columns) {
    if (!std::isnan(table.values[place])) places.push_back(place);
  }
  return places;
}

}  // namespace

void interpolate(Table& table, Index column) {
  const std::vector<Index> known = places_of_values(table, column);
  if (known.empty()) return;
  for (Index place = column; place < std::ssize(table.values); place += table.columns) {
    if (!std::isnan(table.values[place])) continue;
    const auto next = std::ranges::lower_bound(known, place);
    const Index after = next == known.end() ? known.back() : *next;
    const Index before = next == known.begin() ? after : *(next - 1);
    const double share =
        before == after ? 0
                        : static_cast<double>(place - before) / static_cast<double>(after - before);
    table.values[place] = std::lerp(table.values[before], table.values[after], share);
  }
}

void standardise(Table& table, Index column, Index rows) {
  const std::vector<Index> places = places_of_values(table, column);
  if (places.empty()) return;
  std::vector<double> values(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) values[i] = table.values[places[i]];
  const Index measured = std::ranges::lower_bound(places, rows * table.columns) - places.begin();
  values = z_scores(values, std::max<Index>(measured, 1));
  for (std::size_t i = 0; i < places.size(); ++i) table.values[places[i]] = values[i];
}

}  // namespace quadrat
