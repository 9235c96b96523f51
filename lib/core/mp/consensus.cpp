#include "core/mp/consensus.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/mp/analysis.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::mp::consensus {
namespace {

/// This is how far each window of one series is from the others.
struct Radii {
  std::vector<double> largest;
  std::vector<double> sums;
};

/// Returns the neighbours in all channels together.
Neighbours neighbours_in(const TableView& own, const TableView& other,
                         const mp::Parameters& parameters, Context& context) {
  PartialResult found = compute(Problem({own, other}, parameters), {}, context);
  found.merge({});
  const Neighbours& all = found.pieces[0].of_rows;
  return all.select({all.depth.levels - 1, all.depth.levels}, 0);
}

double mpdist_of(std::vector<double> distances, double wanted) {
  std::erase(distances, std::numeric_limits<double>::infinity());
  if (distances.empty()) return std::numeric_limits<double>::infinity();
  const auto place = distances.begin() +
                     std::min(static_cast<Index>(std::ceil(wanted)), std::ssize(distances) - 1);
  std::ranges::nth_element(distances, place);
  return *place;
}

/// Of windows with the same radius, as the two of a pair have, the more central one wins. A flat
/// window, which any idle stretch matches, counts only if there is no other.
void choose_centre(const std::vector<Radii>& radii, const std::vector<std::vector<Range>>& flat,
                   double tolerance, Result& result, Index& start) {
  double least_sum = 0;
  for (Index own = 0; own < std::ssize(radii); ++own) {
    for (Index i = 0; i < std::ssize(radii[own].largest); ++i) {
      const double radius = radii[own].largest[i];
      const double doubt = 1e-9 * (tolerance + radius);
      const bool is_better =
          radius < result.radius - doubt ||
          (radius <= result.radius + doubt && radii[own].sums[i] < least_sum - doubt);
      if (!is_better || is_among(flat[own], i)) continue;
      std::tie(result.centre, start, result.radius, least_sum) =
          std::tuple(own, i, radius, radii[own].sums[i]);
    }
  }
}

}  // namespace

std::vector<TableView> columns_as_series(const TableView& table) {
  std::vector<TableView> series;
  for (Index column = 0; column < table.columns; ++column) {
    TableView own = columns_of(table, {column});
    own.name = fmt::format("{}, column {}", table.name, table.names[column]);
    const std::vector<double> values = own.read({0, own.rows});
    Index rows = own.rows;
    while (rows > 0 && is_missing(values[rows - 1])) --rows;
    series.push_back(rows > 0 ? rows_of(own, {0, rows}) : own);
  }
  return series;
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const auto joins = static_cast<double>(size.columns * (size.columns - 1));
  const Cost one =
      mp::estimate({.rows = size.rows, .second_rows = size.rows}, {.window = parameters.window});
  return {joins * one.seconds, joins * one.reference_seconds,
          one.bytes + 32 * static_cast<double>(size.rows * size.columns)};
}

Result analyse(std::span<const TableView> series, const Parameters& given, Context& context) {
  const CancellationScope scope(&context.stop);
  Parameters parameters = checked(given);
  const Index count = std::ssize(series);
  if (count < 2 || count > kMaxSeries) {
    throw InputError("give from 2 to {} series, as files or as the columns of one, not {}",
                     kMaxSeries, count);
  }
  mp::Parameters of_joins{.window = parameters.window,
                          .raw = parameters.raw,
                          .power = parameters.power,
                          .missing = parameters.missing};
  std::vector<TableView> prepared;
  std::vector<Radii> radii;
  std::vector<std::vector<Range>> flat;
  for (const TableView& own : series) {
    const Problem alone({columns_like(series[0], own)}, of_joins, context);
    parameters.window = of_joins.window = alone.parameters.window;
    prepared.push_back(alone.rows);
    radii.push_back(
        {std::vector<double>(alone.row_count()), std::vector<double>(alone.row_count())});
    flat.push_back(alone.rows.flat_windows());
  }

  Result result{.parameters = {{"series_count", count}, {"columns", series[0].columns}},
                .mpdist = std::vector<double>(count * count)};
  result.parameters.update(to_record(parameters));
  for (Index a = 0; a < count; ++a) {
    for (Index b = a + 1; b < count; ++b) {
      std::vector<double> both;
      for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
        const Neighbours found = neighbours_in(prepared[own], prepared[other], of_joins, context);
        for (std::size_t i = 0; i < found.distances.size(); ++i) {
          radii[own].largest[i] = std::max(radii[own].largest[i], found.distances[i]);
          radii[own].sums[i] += found.distances[i];
        }
        both.insert(both.end(), found.distances.begin(), found.distances.end());
      }
      result.mpdist[a * count + b] = result.mpdist[b * count + a] = mpdist_of(
          std::move(both), parameters.share * static_cast<double>(series[a].rows + series[b].rows));
    }
  }

  Index start = 0;
  const double tolerance = parameters.raw ? 0 : 1;
  choose_centre(radii, flat, tolerance, result, start);
  if (result.centre < 0)
    choose_centre(radii, std::vector<std::vector<Range>>(count), tolerance, result, start);
  if (result.centre < 0)
    throw InputError("some series has no window free of missing values and jumps; lower --window");
  const TableView& centre = prepared[result.centre];
  // A single window is too little to tell rounding from signal.
  if (centre.columns == 1) of_joins.flat_tolerance = flat_tolerance(Levels(centre));
  for (Index other = 0; other < count; ++other) {
    const Neighbours found = neighbours_in(rows_of(centre, {start, start + parameters.window}),
                                           prepared[other], of_joins, context);
    result.starts.push_back(other == result.centre ? start : found.indices[0]);
    result.distances.push_back(other == result.centre ? 0 : found.distances[0]);
  }
  return result;
}

}  // namespace quadrat::mp::consensus
