#include "mp/parameters.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/options.hpp"
#include "series/rounding.hpp"

namespace quadrat::mp {
namespace {

constexpr Index kShortestWindow = 3;
constexpr Index kMostListed = 10'000;

void require_windows(const SeriesSource& series, const Parameters& parameters) {
  if (series.missing == series.length) {
    throw InputError("{}: holds nothing but missing values; check the file and --column",
                     series.name);
  }
  if (parameters.window > series.length) {
    throw InputError("{}: has {} values, fewer than a window of {}; lower --window", series.name,
                     series.length, parameters.window);
  }
  if (series.length > kMostWindows) {
    throw InputError(
        "{}: has {} values, and the matrix profile takes at most {}; choose fewer with --rows",
        series.name, series.length, kMostWindows);
  }
  if ((series.missing > 0 || !series.time.jumps.empty()) && parameters.design != Design::tuned) {
    throw InputError(
        "{}: has missing values or jumps in time, which the thesis's kernels cannot take; leave "
        "out --design",
        series.name);
  }
}

}  // namespace

void declare(Options& options, Parameters& parameters) {
  options.integer("--window", parameters.window, {kShortestWindow, kLongestWindow},
                  "Samples in a window", Options::Need::required);
  options.integer("--exclusion", parameters.exclusion, {0, kMostWindows},
                  "A neighbour in the same series lies more than this far away (default: window / "
                  "4, rounded up)");
  options.real("--fraction", parameters.fraction, 0,
               "Visit only this share of the diagonals, for a partial result (default: 1)");
  options.integer("--seed", parameters.seed, {}, "Picks the diagonals for --fraction");
  options.choice(
      "--design", parameters.design, kDesigns,
      "The kernel; all but the first are the thesis's, without its guarantee of exactness");
}

void declare(Options& options, Execution& execution) {
  options.integer("--tile", execution.tile, {.least = 1},
                  "Longest edge of a tile; changes the speed (default: 262144)");
  options.integer("--block-length", execution.block_length, {1, kMostWindows},
                  "Diagonals in a block of the blocked designs");
}

void declare_top(Options& options, std::optional<Index>& top) {
  options.integer("--top", top, {0, kMostListed},
                  fmt::format("How many motifs and discords to list (default: {})", kDefaultTop));
}

Series::Series(SeriesSource source, const Parameters& parameters)
    : SeriesSource(std::move(source)),
      window(parameters.window),
      flat_tolerance(parameters.allows_for_rounding ? quadrat::flat_tolerance(Levels(*this)) : 0) {}

std::vector<Range> Series::flat_windows() const {
  constexpr Index kPiece = Index{1} << 20;
  std::vector<Range> runs;
  for (Index first = 0; first + window <= length; first += kPiece) {
    const Range windows{first, std::min(first + kPiece, length - window + 1)};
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

Problem::Problem(SeriesSource series, std::optional<SeriesSource> against, const Parameters& chosen)
    : is_self_join(!against),
      rows(std::move(series), chosen),
      columns(against ? Series(std::move(*against), chosen) : rows),
      parameters(chosen),
      exclusion(chosen.exclusion.value_or(ceil_div(chosen.window, 4))) {
  require_windows(rows, parameters);
  require_windows(columns, parameters);
  if (parameters.exclusion && !is_self_join)
    throw InputError("--exclusion is for a self-join; leave it out with --against");
  if (parameters.fraction && (*parameters.fraction <= 0 || *parameters.fraction > 1)) {
    throw InputError("--fraction {}: give a share above 0 and at most 1", *parameters.fraction);
  }
  if (parameters.fraction == 1) parameters.fraction.reset();
}

Record Problem::describe() const {
  Record record = {{"series", rows.digest}};
  if (!is_self_join) record["against"] = columns.digest;
  record.update({{"windows", row_count()},
                 {"window", parameters.window},
                 {"exclusion", exclusion},
                 {"fraction", parameters.fraction.value_or(1)},
                 {"seed", parameters.fraction ? parameters.seed : 0},
                 {"design", name_of(kDesigns, parameters.design)},
                 {"flat_tolerance", rows.flat_tolerance}});
  if (!is_self_join) record["against_flat_tolerance"] = columns.flat_tolerance;
  return record;
}

}  // namespace quadrat::mp
