#pragma once

#include "core/base/fields.hpp"
#include "core/base/text.hpp"
#include "core/device/device.hpp"
#include "core/series/preparation.hpp"

namespace quadrat::mp {

/// Not far beyond this, the rounding of a single covariance would use up the whole Tolerance.
inline constexpr Index kMaxWindow = 100'000;
/// A distance and an index must be able to share a Key.
inline constexpr Index kMaxWindows = (Index{1} << 31) - 1;

inline constexpr Index kMaxChannels = 256;
inline constexpr Index kMaxNeighbours = 1000;
/// A range of windows has at most this many lengths.
inline constexpr Index kMaxLengths = 1000;

inline constexpr Names<Missing, 2> kMissing{
    {{"skip", Missing::skip}, {"interpolate", Missing::interpolate}}};

inline Field raw_field(bool& raw) {
  return {"raw", raw, "Compare the values as they are, not z-normalised"};
}

inline Field power_field(Index& power) {
  return {"power",
          power,
          "With --raw, the power of the Minkowski distance; 1 sums the differences",
          {.min = 1, .max = 8}};
}

inline Field standardise_field(bool& standardise) {
  return {"standardise", standardise,
          "With --raw, first scale each column to a mean of 0 and a standard deviation of 1"};
}

inline Field missing_field(Missing& missing) {
  return {"missing", missing, kMissing,
          "Whether to leave out the windows that have a missing value, or fill the gaps with "
          "straight lines"};
}

/// All but the first are the kernels of the thesis.
enum class Design : std::uint8_t { tuned, scrimp, reduced, blocked, blocked_simd };
inline constexpr Names<Design, 5> kDesigns{{{"tuned", Design::tuned},
                                            {"scrimp", Design::scrimp},
                                            {"reduced", Design::reduced},
                                            {"blocked", Design::blocked},
                                            {"blocked-simd", Design::blocked_simd}}};

struct Parameters {
  Index window = kKeyword;
  std::optional<Index> exclusion;
  double fraction = 1;
  Index seed = 0;
  Design design = Design::tuned;
  Defaulted<Index> top = Default{3};
  /// Errors grow along a diagonal, so longer segments than these are seldom allowed anyway.
  Index tile = Index{1} << 18;
  Index block_length = 500;
  std::optional<bool> prune;
  /// Says whether to screen in float32. By default that happens where there are enough cells.
  std::optional<bool> screen;
  /// These three follow from the data and the window, unless a file that is being read states them.
  std::optional<double> flat_tolerance;
  std::optional<double> against_flat_tolerance;
  /// The windows of motifs and discords start more than this far apart.
  std::optional<Index> separation;

  std::optional<Index> max_window;
  std::optional<Index> window_step;
  bool raw = false;
  Index power = 2;
  bool standardise = false;
  Missing missing = Missing::skip;
  Index neighbours = 1;
  /// It has names between commas.
  std::string include;
  bool largest_first = false;
  std::optional<Index> channels;
  std::optional<Index> training;
  bool occurrences = false;
  std::optional<double> radius;
  bool chain = false;

  [[nodiscard]] std::vector<std::string_view> included() const {
    return include.empty() ? std::vector<std::string_view>() : split(include, ',');
  }

  Fields fields() {
    return {
        Field("window", window,
              "The number of samples in a window; auto takes the period of the series",
              {.min = 3, .max = kMaxWindow, .keyword = "auto"}),
        Field("max_window", max_window,
              "Also compute the profiles of longer windows, up to this length",
              {.min = 3, .max = kMaxWindow}),
        Field("window_step", window_step,
              "The step between the lengths of --max-window (default: the smallest that gives at "
              "most 32 lengths)",
              {.min = 1, .max = kMaxWindow}),
        raw_field(raw),
        power_field(power),
        standardise_field(standardise),
        missing_field(missing),
        Field("neighbours", neighbours,
              "Keep this many nearest neighbours, and rank the discords by the last",
              {.min = 1, .max = kMaxNeighbours}),
        Field("include", include, "With several columns, include these in every profile",
              {.placeholder = "NAME[,...]"}),
        Field(
            "largest_first", largest_first,
            "With several columns, let each profile take those that differ most instead of least"),
        Field("exclusion", exclusion,
              "The exclusion zone: a neighbour in the same series starts more than this many rows "
              "away (default: window / 4, "
              "rounded up)",
              {.max = kMaxWindows}),
        Field("fraction", fraction, "Visit only this share of the diagonals, for a partial result",
              {.max = 1, .excludes_min = true}),
        Field("seed", seed, "The seed that picks the diagonals for --fraction"),
        Field("design", design, kDesigns,
              "The kernel to run; all but 'tuned' are from Pfeilschifter's thesis, and need not be "
              "exact",
              {.role = Role::method}),
        Field("top", top, "How many motifs and discords to list",
              {.max = 10'000, .stages = kFinish}),
        Field("channels", channels,
              "Take the motifs and discords from the profile of this many columns (default: "
              "motifs by MDL, discords from all)",
              {.min = 1, .max = kMaxChannels, .stages = kFinish}),
        Field("training", training,
              "Take the first N rows as normal, and score each later window against its past alone",
              {.max = kMaxWindows, .placeholder = "N"}),
        Field("occurrences", occurrences, "List every occurrence of each motif"),
        Field("radius", radius,
              "An occurrence lies within this distance of its motif (default: where the sorted "
              "distances jump)",
              {.stages = kFinish}),
        Field("chain", chain,
              "List the longest chain, which is a pattern that drifts from one occurrence to the "
              "next",
              {.stages = kFinish}),
        Field("tile", tile, "The longest edge of a tile, which changes the speed",
              {.min = 1, .role = Role::execution}),
        Field("block_length", block_length,
              "The number of diagonals in a block of the blocked designs",
              {.min = 1, .max = kMaxWindows, .role = Role::execution}),
        prune_field(prune, kCompute),
        Field("flat_tolerance", flat_tolerance, "", {.flag = ""}),
        Field("against_flat_tolerance", against_flat_tolerance, "", {.flag = ""}),
        Field("separation", separation, "", {.stages = kFinish, .flag = ""})};
  }
};

}  // namespace quadrat::mp
