#pragma once

#include "core/base/fields.hpp"
#include "core/device/device.hpp"

namespace quadrat::mp {

/// Not far beyond this, the rounding of a single covariance would use up the whole Tolerance.
inline constexpr Index kMaxWindow = 100'000;
/// A distance and an index must be able to share a Key.
inline constexpr Index kMaxWindows = (Index{1} << 31) - 1;

/// All but the first are the kernels of the thesis.
enum class Design : std::uint8_t { tuned, scrimp, reduced, blocked, blocked_simd };
inline constexpr Names<Design, 5> kDesigns{{{"tuned", Design::tuned},
                                            {"scrimp", Design::scrimp},
                                            {"reduced", Design::reduced},
                                            {"blocked", Design::blocked},
                                            {"blocked-simd", Design::blocked_simd}}};

struct Parameters {
  Index window = 0;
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

  Fields fields() {
    return {
        Field("window", window, "Samples in a window",
              {.min = 3, .max = kMaxWindow, .is_required = true}),
        Field("exclusion", exclusion,
              "A neighbour in the same series lies more than this far away (default: window / 4, "
              "rounded up)",
              {.max = kMaxWindows}),
        Field("fraction", fraction, "Visit only this share of the diagonals, for a partial result",
              {.max = 1, .excludes_min = true}),
        Field("seed", seed, "Picks the diagonals for --fraction"),
        Field("design", design, kDesigns,
              "The kernel; all but the first are the thesis's, without its guarantee of exactness",
              {.role = Role::method}),
        Field("top", top, "How many motifs and discords to list",
              {.max = 10'000, .stages = kFinish}),
        Field("tile", tile, "Longest edge of a tile; changes the speed",
              {.min = 1, .role = Role::execution}),
        Field("block_length", block_length, "Diagonals in a block of the blocked designs",
              {.min = 1, .max = kMaxWindows, .role = Role::execution}),
        prune_field(prune, kCompute),
        Field("flat_tolerance", flat_tolerance, "", {.flag = ""}),
        Field("against_flat_tolerance", against_flat_tolerance, "", {.flag = ""}),
        Field("separation", separation, "", {.stages = kFinish, .flag = ""})};
  }
};

}  // namespace quadrat::mp
