#pragma once

#include "core/device/context.hpp"
#include "core/dtw/collector.hpp"
#include "core/dtw/parameters.hpp"
#include "core/dtw/query.hpp"
#include "core/series/table.hpp"

namespace quadrat::dtw {

/// The screen's margin grows with the query, and at this length it is still far below 1% of a
/// typical distance.
inline constexpr Index kMaxQuery = 50'000;

struct Data {
  TableView series;
  TableView query;
};

/// Window i is the stretch of the series that starts at sample i and is as long as the query.
struct Problem {
  /// Refuses what cannot be searched, and fills in the defaults that depend on the data.
  Problem(const Data& data, const Parameters& given);

  [[nodiscard]] Index window_count() const { return series.rows - query.size() + 1; }
  /// Returns the parameters of its files.
  [[nodiscard]] Record describe() const;

  Parameters parameters;
  TableView series;
  Query query;
  std::string query_digest;
};

/// Returns the band in samples.
Index band_of(const Parameters& parameters, Index query_length);

/// These two take the parameters of a Problem.
Selection selection_of(const Parameters& resolved);
Query query_of(std::vector<double> samples, const Parameters& resolved);
/// Reads what describe() has written.
Parameters to_parameters(Record described);

}  // namespace quadrat::dtw
