#include "core/mp/problem.hpp"

#include "core/series/rounding.hpp"

namespace quadrat::mp {
namespace {

/// Returns the number of missing values.
Index require_windows(const TableView& series, const Parameters& parameters) {
  if (parameters.window > series.rows) {
    throw InputError("{}: has {} values, fewer than a window of {}; lower --window", series.name,
                     series.rows, parameters.window);
  }
  if (series.rows > kMaxWindows) {
    throw InputError(
        "{}: has {} values, and the matrix profile takes at most {}; choose fewer with --rows",
        series.name, series.rows, kMaxWindows);
  }
  const Index missing = series.count_missing();
  if (missing == series.rows) {
    throw InputError("{}: holds nothing but missing values; check the file and --column",
                     series.name);
  }
  if ((missing > 0 || !series.time.jumps.empty()) && parameters.design != Design::tuned) {
    throw InputError(
        "{}: has missing values or jumps in time, which the thesis's kernels cannot take; leave "
        "out --design",
        series.name);
  }
  return missing;
}

}  // namespace

Series::Series(const TableView& source, const Parameters& parameters,
               std::optional<double> tolerance)
    : TableView(only_column(source)), window(parameters.window) {
  missing = require_windows(source, parameters);
  flat_tolerance = tolerance ? *tolerance : quadrat::flat_tolerance(Levels(source));
}

std::vector<Range> Series::flat_windows() const {
  constexpr Index kPiece = Index{1} << 20;
  std::vector<Range> runs;
  for (Index first = 0; first + window <= rows; first += kPiece) {
    check_cancellation();
    const Range windows{first, std::min(first + kPiece, rows - window + 1)};
    for (Index i = first; const Windows::Kind kind : kinds_of(windows, samples_of(windows))) {
      if (kind == Windows::Kind::flat) {
        if (runs.empty() || runs.back().end != i) runs.push_back({i, i});
        ++runs.back().end;
      }
      ++i;
    }
  }
  return runs;
}

Problem::Problem(const Data& data, const Parameters& given, const Context& context)
    : parameters(checked(given)),
      is_self_join(!data.against),
      rows(data.series, given, given.flat_tolerance),
      columns(data.against ? Series(*data.against, given, given.against_flat_tolerance) : rows),
      exclusion(given.exclusion.value_or(ceil_div(given.window, 4))) {
  if (given.exclusion && !is_self_join)
    throw InputError("--exclusion is for a self-join; leave it out with --against");
  parameters.exclusion = exclusion;
  if (parameters.fraction == 1) parameters.seed = 0;
  parameters.flat_tolerance = rows.flat_tolerance;
  if (!is_self_join) parameters.against_flat_tolerance = columns.flat_tolerance;
  const auto note_gaps = [&](const Series& series) {
    if (series.missing > 0)
      context.note("{}: {} of its {} values are missing; the windows that touch them are skipped",
                   series.name, series.count_missing(), series.rows);
  };
  note_gaps(rows);
  if (!is_self_join) note_gaps(columns);
}

Record Problem::describe() const {
  Record record = {{"series", rows.digest}};
  if (!is_self_join) record["against"] = columns.digest;
  record["windows"] = row_count();
  record.update(to_record(parameters, kCompute));
  return record;
}

}  // namespace quadrat::mp
