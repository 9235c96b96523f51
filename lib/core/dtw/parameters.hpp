#pragma once

#include "core/base/fields.hpp"

namespace quadrat::dtw {

/// The designs are the tuned paths, the UCR Suite's cascade on one lane, and the paper's
/// approximate one.
enum class Design : std::uint8_t { tuned, baseline, paper };

inline constexpr Names<Design, 3> kDesigns{
    {{"tuned", Design::tuned}, {"baseline", Design::baseline}, {"paper", Design::paper}}};

struct Parameters {
  std::optional<double> band;
  std::optional<Index> band_samples;
  std::optional<Index> top;
  std::optional<double> threshold;
  std::optional<Index> exclusion;
  bool raw = false;
  Design design = Design::tuned;
  Index corner = 3;
  bool cold_build = false;
  bool trace = false;
  std::optional<Index> tile;
  /// These two follow from the data, unless a file that is being read states them. With several
  /// channels or queries, each has its own in their place.
  std::optional<double> flat_tolerance;
  std::optional<double> query_flat_tolerance;
  bool query_per_row = false;
  std::optional<Index> split_query;

  Fields fields() {
    return {
        Field("band", band,
              "How far the warping may shift a sample, as a share of the query's length",
              {.max = 1, .expected = "a share from 0 to 1, or use --band-samples"}),
        Field("band_samples", band_samples, "How far the warping may shift a sample, in samples"),
        Field("top", top, "List this many matches (default: the best, or all within --threshold)",
              {.min = 1, .max = 1e6}),
        Field("threshold", threshold, "List only matches at this distance or less"),
        Field("exclusion", exclusion,
              "Drop a match that starts within this many rows of a better one (default: half the "
              "query; 0 lists every "
              "start)",
              {.max = 0x1p40}),
        Field("raw", raw, "Compare the values as they are, not z-normalised"),
        Field("query_per_row", query_per_row,
              "Each row of the query's table is a query; missing values may fill up the shorter"),
        Field("split_query", split_query, "The query's table holds several queries of N rows each",
              {.min = 2, .placeholder = "N"}),
        Field("design", design, kDesigns,
              "The implementation to run; 'baseline' and 'paper' are published designs, and "
              "'paper' is approximate",
              {.role = Role::method}),
        Field("corner", corner,
              "The number of samples at each end of a window that the bound LB_pDTW takes",
              {.min = 1, .max = 6, .role = Role::method}),
        Field(
            "cold_build", cold_build,
            "Build the kernels of the design 'paper' without the driver's cache, to time the build",
            {.role = Role::execution}),
        Field("trace", trace, "Also store every window's lower bounds and distance",
              {.stages = kOneStep}),
        Field("tile", tile,
              "The number of windows in a block of the series, which changes the speed and the "
              "memory",
              {.min = 1, .max = 0x1p24, .role = Role::execution}),
        Field("flat_tolerance", flat_tolerance, "", {.flag = ""}),
        Field("query_flat_tolerance", query_flat_tolerance, "", {.flag = ""})};
  }
};

}  // namespace quadrat::dtw
