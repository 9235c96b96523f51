#pragma once

#include "core/device/context.hpp"
#include "core/dtw/collector.hpp"
#include "core/dtw/parameters.hpp"
#include "core/dtw/query.hpp"
#include "core/series/table.hpp"

namespace quadrat::dtw {

/// The screen's margin grows with the query, and at these sizes it is still far below a typical
/// distance.
inline constexpr Index kMaxQuery = 50'000;
inline constexpr Index kMaxQueryValues = 400'000;
inline constexpr Index kMaxQueries = 10'000;

/// Each column is a channel, and all are warped together.
struct Data {
  TableView series;
  TableView query;
  std::vector<TableView> further_queries;
};

/// Window i is the stretch of the series that starts at row i and is as long as a query.
struct Problem {
  /// Refuses what cannot be searched, and fills in the defaults that depend on the data.
  Problem(const Data& data, const Parameters& given);

  /// The shortest query has this length, and this many windows.
  [[nodiscard]] Index shortest() const;
  [[nodiscard]] Index window_count() const { return series.rows - shortest() + 1; }
  [[nodiscard]] Index longest() const;
  /// Returns the parameters of its files.
  [[nodiscard]] Record describe() const;

  Parameters parameters;
  TableView series;
  std::vector<Query> queries;
  /// It has the digests of the queries' tables, between spaces.
  std::string query_digest;
};

/// Returns the band in samples.
Index band_of(const Parameters& parameters, Index query_length);

/// These two take the parameters of a Problem. `tolerances` has those of each query's channels.
Selection selection_of(const Parameters& resolved, std::span<const Query> queries);
std::vector<Query> queries_of(std::vector<std::vector<double>> samples,
                              std::span<const FlatTolerances> tolerances,
                              const Parameters& resolved);
/// Reads what describe() has written.
Parameters to_parameters(Record described);

}  // namespace quadrat::dtw
