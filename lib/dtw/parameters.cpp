#include "dtw/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/options.hpp"

namespace quadrat::dtw {
namespace {

constexpr Index kMostListed = 1'000'000;
constexpr Index kLargestTile = Index{1} << 24;
constexpr Index kWidestExclusion = Index{1} << 40;

std::vector<double> checked_query(const SampleSource& query, const SampleSource& series) {
  if (query.length > series.length) {
    throw InputError("{}: the query has {} values, more than the {} of {}; give a shorter one",
                     query.name, query.length, series.length, series.name);
  }
  if (query.length < 2 || query.length > kLongestQuery) {
    throw InputError("{}: a query takes from 2 to {} values, not {}; give another", query.name,
                     kLongestQuery, query.length);
  }
  if (!query.time.jumps.empty()) {
    throw InputError("{}: time jumps at row {} of the query; give a part without a jump",
                     query.name, query.time.jumps[0].row);
  }
  std::vector<double> samples = query.read({0, query.length});
  const auto gap = std::ranges::find_if(samples, is_missing);
  if (gap != samples.end()) {
    throw InputError(
        "{}: value {} of the query is missing; fill it in, or give a part without gaps", query.name,
        gap - samples.begin());
  }
  return samples;
}

Index band_in_samples(const Parameters& chosen, Index length) {
  if (chosen.band.has_value() == chosen.band_samples.has_value())
    throw InputError("give either --band or --band-samples, such as --band 0.05");
  if (chosen.band && *chosen.band > 1) {
    throw InputError("--band {}: give a share from 0 to 1, or use --band-samples", *chosen.band);
  }
  // 0.35 * 360 is 126, and a little less in float64.
  constexpr double kRounding = 1e-9;
  const double share = chosen.band.value_or(0) * static_cast<double>(length) + kRounding;
  return std::min(chosen.band_samples.value_or(static_cast<Index>(share)), length - 1);
}

Goal goal_for(const Parameters& chosen, Index length) {
  return {.top = chosen.top.value_or(chosen.threshold ? Goal::kAll : 1),
          .threshold = chosen.threshold.value_or(kInfinity),
          .exclusion = chosen.exclusion.value_or(length / 2)};
}

FlatTolerances flat_tolerances_for(const SampleSource& series, const SampleSource& query,
                                   const Parameters& chosen) {
  if (chosen.raw || !chosen.allows_for_rounding) return {};
  const double of_series = flat_tolerance(Levels(series));
  const Levels own(query);
  // A query that is cut from a plateau of the series has nothing but rounding to be judged by.
  return {of_series,
          std::max(flat_tolerance(own), std::min(of_series, 0x1p-40 * own.magnitude(0.5)))};
}

}  // namespace

void declare(Options& options, Parameters& parameters) {
  options.real("--band", parameters.band, 0,
               "How far the warping may shift a sample, as a share of the query's length");
  options.integer("--band-samples", parameters.band_samples, {}, "The same in samples");
  options.integer("--top", parameters.top, {1, kMostListed},
                  "List this many matches (default: the best, or all within --threshold)");
  options.real("--threshold", parameters.threshold, 0,
               "List only matches at this distance or less");
  options.integer(
      "--exclusion", parameters.exclusion, {0, kWidestExclusion},
      "Drop the starts this near to a better match (default: half the query; 0 lists every start)");
  options.toggle("--raw", parameters.raw, "Compare the values as they are, not z-normalised");
  options.choice("--design", parameters.design, kDesigns,
                 "The method; the last two are for measuring, and the paper's is approximate");
  options.integer("--corner", parameters.corner, {1, 6},
                  "Samples at each end that the paper's LB_pDTW takes");
}

void declare(Options& options, Execution& execution) {
  options.integer("--tile", execution.tile, {1, kLargestTile},
                  "Windows in a block of the series; changes the speed and the memory");
}

Problem::Problem(SampleSource searched, const SampleSource& pattern, const Parameters& chosen)
    : series(std::move(searched)),
      // Braces keep the order, so that a query past its limit is refused before the series is read.
      query{checked_query(pattern, series), band_in_samples(chosen, pattern.length), chosen.raw,
            flat_tolerances_for(series, pattern, chosen)},
      goal(goal_for(chosen, pattern.length)),
      design(chosen.design),
      corner(std::min(chosen.corner, pattern.length / 2)) {
  if (design != Design::tuned && chosen.raw)
    throw InputError("--design {} always normalises; leave out --raw", name_of(kDesigns, design));
  if (design == Design::paper && !chosen.threshold)
    throw InputError("--design paper is a threshold search; give --threshold");
}

Record Problem::describe() const {
  return {{"windows", window_count()},
          {"query_length", query.size()},
          {"band_samples", query.band},
          {"raw", query.is_raw ? 1 : 0},
          {"top", goal.top},
          {"threshold", goal.threshold},
          {"exclusion", goal.exclusion},
          {"design", name_of(kDesigns, design)},
          {"flat_tolerance", query.flat.window},
          {"query_flat_tolerance", query.flat.query}};
}

FlatTolerances flat_tolerances_of(const Record& parameters) {
  return {parameters.value("flat_tolerance", 0.0), parameters.value("query_flat_tolerance", 0.0)};
}

Goal goal_of(const Record& parameters) {
  const Goal goal{parameters.at("top"), parameters.at("threshold"), parameters.at("exclusion")};
  if (goal.top < 0 || goal.exclusion < 0 || goal.exclusion > kWidestExclusion)
    throw InputError("top or exclusion is out of range");
  return goal;
}

}  // namespace quadrat::dtw
