#pragma once

#include "core/base/fields.hpp"
#include "core/bccd/statement.hpp"
#include "core/device/device.hpp"

namespace quadrat::bccd {

/// Any two variables are collinear in fewer samples.
inline constexpr Index kMinSamples = 3;
/// Within these two bounds, rounding leaves the posterior matrix positive definite, and no product
/// of Bayes factors overflows.
inline constexpr Index kMaxSamples = 1'000'000'000;
inline constexpr double kMaxPrior = 1e6;

/// The designs are the tuned paths, the thesis's loop over structures, and two variations of its
/// kernel.
enum class Design : std::uint8_t { tuned, per_structure, no_log, local_memory };
inline constexpr Names<Design, 4> kDesigns{{{"tuned", Design::tuned},
                                            {"per-structure", Design::per_structure},
                                            {"no-log", Design::no_log},
                                            {"local-memory", Design::local_memory}}};

struct Parameters {
  std::optional<Index> samples;
  double threshold = 0.5;
  Index max_size = kMaxSetSize;
  std::optional<double> alpha_w;
  double prior_scale = 1;
  Design design = Design::tuned;
  Precision precision = Precision::float64;
  std::string cause;
  std::string not_cause;
  std::optional<Index> tile;
  Index repeat = 1;

  Fields fields() {
    return {
        Field("samples", samples,
              "FILE is a correlation or covariance matrix, of this many samples",
              {.min = kMinSamples, .max = kMaxSamples}),
        Field("threshold", threshold,
              "Believe a statement, and so remove an edge, above this probability",
              {.min = 0.01, .max = 0.99}),
        Field("max_size", max_size, "Score sets of up to this many variables",
              {.min = 2, .max = kMaxSetSize}),
        Field("alpha_w", alpha_w, "The prior's degrees of freedom (default: the variables + 2)",
              {.min = 1, .max = kMaxPrior, .excludes_min = true}),
        Field("prior_scale", prior_scale, "The prior's matrix T is this times the identity",
              {.min = 1e-3, .max = kMaxPrior}),
        Field("design", design, kDesigns,
              "The method; the thesis's are for measuring, and no-log is wrong on purpose",
              {.role = Role::method}),
        Field("precision", precision, kPrecisions, "Bits in the scores of the thesis's designs"),
        Field("cause", cause, "It is known that A causes B, directly or not",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("not_cause", not_cause, "It is known that it does not; * is any variable",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("tile", tile, "Sets in a batch; changes the speed and the memory",
              {.min = 1, .max = 0x1p20, .role = Role::execution}),
        Field("repeat", repeat, "Score each set of five this many times, for measuring",
              {.min = 1, .max = 1e7, .role = Role::execution})};
  }
};

}  // namespace quadrat::bccd
