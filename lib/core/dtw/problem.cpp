#include "core/dtw/problem.hpp"

#include <algorithm>

namespace quadrat::dtw {
namespace {

void check(const Parameters& given) {
  checked(given);
  if (given.band.has_value() == given.band_samples.has_value())
    throw InputError("give either --band or --band-samples, such as --band 0.05");
  if (given.design != Design::tuned && given.raw)
    throw InputError("--design {} always normalises; leave out --raw",
                     name_of(kDesigns, given.design));
  if (given.design == Design::paper && !given.threshold)
    throw InputError("--design paper is a threshold search; give --threshold");
}

std::vector<double> checked_query(const TableView& query, const TableView& series) {
  if (query.rows > series.rows) {
    throw InputError("{}: the query has {} values, more than the {} of {}; give a shorter one",
                     query.name, query.rows, series.rows, series.name);
  }
  if (query.rows < 2 || query.rows > kMaxQuery) {
    throw InputError("{}: a query takes from 2 to {} values, not {}; give another", query.name,
                     kMaxQuery, query.rows);
  }
  if (!query.time.jumps.empty()) {
    throw InputError("{}: time jumps at row {} of the query; give a part without a jump",
                     query.name, query.time.jumps[0].row);
  }
  std::vector<double> samples = query.read({0, query.rows});
  const auto gap = std::ranges::find_if(samples, is_missing);
  if (gap != samples.end()) {
    throw InputError(
        "{}: value {} of the query is missing; fill it in, or give a part without gaps", query.name,
        gap - samples.begin());
  }
  return samples;
}

Parameters resolved(const Data& data, Parameters parameters) {
  check(parameters);
  // A query past its limit is refused before the series is read.
  const Index length = std::ssize(checked_query(only_column(data.query), only_column(data.series)));
  constexpr Index kMaxTracedWindows = 10'000'000;
  if (const Index windows = data.series.rows - length + 1;
      parameters.trace && windows > kMaxTracedWindows)
    throw InputError("{}: has {} windows, and --trace takes at most {}; choose fewer with --rows",
                     data.series.name, windows, kMaxTracedWindows);
  parameters.band_samples = band_of(parameters, length);
  parameters.band.reset();
  if (!parameters.top && !parameters.threshold) parameters.top = 1;
  parameters.threshold = parameters.threshold.value_or(kInfinity);
  parameters.exclusion = parameters.exclusion.value_or(length / 2);
  parameters.corner = std::min(parameters.corner, length / 2);
  if (parameters.raw) parameters.flat_tolerance = parameters.query_flat_tolerance = 0;
  if (parameters.flat_tolerance) return parameters;
  const double of_series = flat_tolerance(Levels(data.series));
  const Levels own(data.query);
  parameters.flat_tolerance = of_series;
  // A query that is cut from a plateau of the series has nothing but rounding to be judged by.
  parameters.query_flat_tolerance =
      std::max(flat_tolerance(own), std::min(of_series, 0x1p-40 * own.magnitude(0.5)));
  return parameters;
}

}  // namespace

Problem::Problem(const Data& data, const Parameters& given)
    : parameters(resolved(data, given)),
      series(data.series),
      query(query_of(data.query.read({0, data.query.rows}), parameters)),
      query_digest(data.query.digest) {
  parameters.band_samples = query.band;
}

Record Problem::describe() const {
  Record record = {
      {"windows", window_count()}, {"query_length", query.size()}, {"top", Selection::kAll}};
  record.update(to_record(parameters));
  return record;
}

Index band_of(const Parameters& parameters, Index query_length) {
  // 0.35 * 360 is 126, and a little less in float64.
  constexpr double kRounding = 1e-9;
  const double share = parameters.band.value_or(0) * static_cast<double>(query_length) + kRounding;
  return std::min(parameters.band_samples.value_or(static_cast<Index>(share)), query_length - 1);
}

Selection selection_of(const Parameters& resolved) {
  return {resolved.top.value_or(Selection::kAll), resolved.threshold.value_or(kInfinity),
          resolved.exclusion.value_or(0)};
}

Query query_of(std::vector<double> samples, const Parameters& resolved) {
  return {std::move(samples),
          resolved.band_samples.value_or(0),
          resolved.raw,
          {resolved.flat_tolerance.value_or(0), resolved.query_flat_tolerance.value_or(0)}};
}

Parameters to_parameters(Record described) {
  if (described.at("top") == Selection::kAll) described.erase("top");
  return from_record<Parameters>(described);
}

}  // namespace quadrat::dtw
