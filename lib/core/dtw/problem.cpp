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
  if (given.query_per_row && given.split_query)
    throw InputError("give either --query-per-row or --split-query");
  if (given.design == Design::paper && !given.threshold)
    throw InputError("--design paper is a threshold search; give --threshold");
}

void check_length(Index length, const std::string& name, const TableView& series) {
  if (length > series.rows) {
    throw InputError("{}: the query has {} values, more than the {} of {}; give a shorter one",
                     name, length, series.rows, series.name);
  }
  if (const Index most = std::min(kMaxQuery, kMaxQueryValues / series.columns);
      length < 2 || length > most)
    throw InputError("{}: a query takes from 2 to {} values, not {}; give another", name, most,
                     length);
}

void check_gaps(std::span<const double> samples, Index channels, const std::string& name) {
  const auto gap = std::ranges::find_if(samples, is_missing);
  if (gap == samples.end()) return;
  throw InputError("{}: value {} of the query is missing; fill it in, or give a part without gaps",
                   name, (gap - samples.begin()) / channels);
}

void check_count(Index queries) {
  if (queries > kMaxQueries)
    throw InputError("there are {} queries, and a search takes at most {}", queries, kMaxQueries);
}

std::vector<TableView> parts_of(const TableView& table, std::optional<Index> rows) {
  if (!rows) return {table};
  if (table.rows % *rows != 0) {
    throw InputError("{}: its {} rows do not divide into queries of {} rows; check --split-query",
                     table.name, table.rows, *rows);
  }
  check_count(table.rows / *rows);
  std::vector<TableView> parts;
  for (Index first = 0; first < table.rows; first += *rows)
    parts.push_back(rows_of(table, {first, first + *rows}));
  return parts;
}

void add_query(const TableView& table, const TableView& series,
               std::vector<std::vector<double>>& queries) {
  const TableView query = columns_like(series, table);
  check_length(query.rows, query.name, series);
  if (!query.time.jumps.empty()) {
    throw InputError("{}: time jumps at row {} of the query; give a part without a jump",
                     query.name, query.time.jumps[0].row);
  }
  check_gaps(queries.emplace_back(query.read({0, query.rows})), query.columns, query.name);
}

void add_rows(const TableView& table, const TableView& series,
              std::vector<std::vector<double>>& queries) {
  if (series.columns > 1) {
    throw InputError(
        "--query-per-row is for a series of one column; give each query as a table of its own");
  }
  check_count(table.rows);
  for (Index row = 0; row < table.rows; ++row) {
    std::vector<double>& samples = queries.emplace_back(table.read({row, row + 1}));
    while (!samples.empty() && is_missing(samples.back())) samples.pop_back();
    const std::string name = fmt::format("{}, row {}", table.name, table.first_row + row);
    check_length(std::ssize(samples), name, series);
    check_gaps(samples, 1, name);
  }
}

std::vector<FlatTolerances> tolerances_of(const std::vector<std::vector<double>>& queries,
                                          const TableView& series, const Parameters& parameters) {
  std::vector<FlatTolerances> all(queries.size() * series.columns);
  if (parameters.raw) return all;
  if (all.size() == 1 && parameters.flat_tolerance)
    return {{*parameters.flat_tolerance, parameters.query_flat_tolerance.value_or(0)}};
  for (Index c = 0; c < series.columns; ++c) {
    const double of_series = flat_tolerance(Levels(columns_of(series, {c})));
    for (Index number = 0; number < std::ssize(queries); ++number) {
      const Levels own(channel_of(queries[number], c, series.columns));
      // A query that is cut from a plateau of the series has nothing but rounding to be judged by.
      all[number * series.columns + c] = {
          of_series,
          std::max(flat_tolerance(own), std::min(of_series, 0x1p-40 * own.magnitude(0.5)))};
    }
  }
  return all;
}

}  // namespace

Problem::Problem(const Data& data, const Parameters& given)
    : parameters(given), series(data.series) {
  check(parameters);
  if (series.columns > kMaxChannels) {
    throw InputError("{}: has {} columns, and a search takes at most {}; choose some with --column",
                     series.name, series.columns, kMaxChannels);
  }
  // A query past its limit is refused before the series is read.
  std::vector<TableView> tables{data.query};
  tables.insert(tables.end(), data.further_queries.begin(), data.further_queries.end());
  std::vector<std::vector<double>> samples;
  for (const TableView& table : tables) {
    for (const TableView& part : parts_of(table, parameters.split_query))
      (parameters.query_per_row ? add_rows : add_query)(part, series, samples);
    check_count(std::ssize(samples));
    query_digest += (query_digest.empty() ? "" : " ") + table.digest;
  }
  const bool is_single = samples.size() == 1 && series.columns == 1;
  if (!is_single && (parameters.trace || parameters.design != Design::tuned))
    throw InputError("--trace and --design take one query and one column; leave them out");
  constexpr Index kMaxTracedWindows = 10'000'000;
  if (const Index windows = series.rows - std::ssize(samples[0]) + 1;
      parameters.trace && windows > kMaxTracedWindows)
    throw InputError("{}: has {} windows, and --trace takes at most {}; choose fewer with --rows",
                     series.name, windows, kMaxTracedWindows);

  const std::vector<FlatTolerances> tolerances = tolerances_of(samples, series, parameters);
  queries = queries_of(std::move(samples), tolerances, parameters);
  if (!parameters.top && !parameters.threshold) parameters.top = 1;
  parameters.threshold = parameters.threshold.value_or(kInfinity);
  parameters.corner = std::min(parameters.corner, shortest() / 2);
  parameters.flat_tolerance = is_single ? tolerances[0].window : 0;
  parameters.query_flat_tolerance = is_single ? tolerances[0].query : 0;
  if (queries.size() > 1) return;
  parameters.band_samples = queries[0].band;
  parameters.band.reset();
  parameters.exclusion = parameters.exclusion.value_or(shortest() / 2);
}

Index Problem::shortest() const {
  return std::ranges::min_element(queries, {}, &Query::size)->size();
}

Index Problem::longest() const {
  return std::ranges::max_element(queries, {}, &Query::size)->size();
}

Record Problem::describe() const {
  Record record = {{"windows", window_count()},
                   {"query_length", shortest()},
                   {"columns", series.columns},
                   {"queries", std::ssize(queries)},
                   {"top", Selection::kAll}};
  record.update(to_record(parameters));
  return record;
}

Index band_of(const Parameters& parameters, Index query_length) {
  // 0.35 * 360 is 126, and a little less in float64.
  constexpr double kRounding = 1e-9;
  const double share = parameters.band.value_or(0) * static_cast<double>(query_length) + kRounding;
  return std::min(parameters.band_samples.value_or(static_cast<Index>(share)), query_length - 1);
}

Selection selection_of(const Parameters& resolved, std::span<const Query> queries) {
  Selection selection{resolved.top.value_or(Selection::kAll),
                      resolved.threshold.value_or(kInfinity), resolved.exclusion.value_or(0)};
  if (queries.size() == 1) return selection;
  for (const Query& query : queries)
    selection.queries.push_back({query.size() / 2, resolved.exclusion.value_or(query.size() / 2)});
  const auto [shortest, longest] =
      std::ranges::minmax(selection.queries, {}, &Selection::Reach::centre);
  selection.exclusion = longest.exclusion + longest.centre - shortest.centre;
  return selection;
}

std::vector<Query> queries_of(std::vector<std::vector<double>> samples,
                              std::span<const FlatTolerances> tolerances,
                              const Parameters& resolved) {
  const Index channels = std::ssize(tolerances) / std::ssize(samples);
  std::size_t most_samples = 0;
  for (const std::vector<double>& own : samples) most_samples = std::max(most_samples, own.size());
  std::vector<Query> queries;
  for (std::vector<double>& own : samples) {
    const Index number = std::ssize(queries);
    const Index band = band_of(resolved, std::ssize(own) / channels);
    const std::span flat = tolerances.subspan(number * channels, channels);
    Query& query = queries.emplace_back(std::move(own), band, resolved.raw,
                                        std::vector(flat.begin(), flat.end()));
    query.number = number;
    query.weight =
        std::sqrt(static_cast<double>(most_samples) / static_cast<double>(query.samples.size()));
  }
  return queries;
}

Parameters to_parameters(Record described) {
  if (described.at("top") == Selection::kAll) described.erase("top");
  return from_record<Parameters>(described);
}

}  // namespace quadrat::dtw
