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

/// The designs are the default method, BCCD as it was published, the thesis's loop over structures
/// for that, and two variations of its kernel.
enum class Design : std::uint8_t { tuned, published, per_structure, no_log, local_memory };
inline constexpr Names<Design, 5> kDesigns{{{"tuned", Design::tuned},
                                            {"published", Design::published},
                                            {"per-structure", Design::per_structure},
                                            {"no-log", Design::no_log},
                                            {"local-memory", Design::local_memory}}};

struct Parameters {
  /// The prior and the sets belong to the published method, so setting them chooses it.
  [[nodiscard]] Design chosen_design() const {
    const bool sets_published =
        max_size.is_given() || alpha_w || prior_scale.is_given() || repeat > 1;
    return design == Design::tuned && sets_published ? Design::published : design;
  }
  [[nodiscard]] bool is_published() const { return chosen_design() != Design::tuned; }

  std::optional<Index> samples;
  double threshold = 0.5;
  Index bootstrap = 0;
  std::string ordinal;
  Design design = Design::tuned;
  Defaulted<Index> max_size = Default{kMaxSetSize};
  std::optional<double> alpha_w;
  Defaulted<double> prior_scale = Default{1.0};
  Precision precision = Precision::float64;
  std::string cause;
  std::string not_cause;
  std::string tiers;
  std::string forbid;
  std::string require;
  std::optional<Index> tile;
  Index repeat = 1;

  Fields fields() {
    return {
        Field("samples", samples,
              "FILE is a correlation or covariance matrix, of this many samples",
              {.min = kMinSamples, .max = kMaxSamples}),
        Field("threshold", threshold,
              "Show a tail or an arrowhead above this reliability; a higher one also keeps more "
              "edges",
              {.min = 0.01, .max = 0.99}),
        Field("bootstrap", bootstrap,
              "Give the share of this many resamples that have each edge and each mark",
              {.max = 10'000}),
        Field("ordinal", ordinal,
              "The numbers in these columns are in the right order, whatever the data suggest",
              {.placeholder = "NAME[,...]"}),
        Field("design", design, kDesigns,
              "The method to run; 'published' is BCCD as in its paper, the last three are for "
              "benchmarks, and 'no-log' gives a wrong graph on purpose",
              {.role = Role::method}),
        Field("max_size", max_size,
              "Take the published method, with sets of up to this many variables",
              {.min = 2, .max = kMaxSetSize}),
        Field("alpha_w", alpha_w,
              "Take the published method, with this many degrees of freedom in its prior (default: "
              "the variables + 2)",
              {.min = 1, .max = kMaxPrior, .excludes_min = true}),
        Field("prior_scale", prior_scale,
              "Take the published method, with this times the identity as its prior's matrix",
              {.min = 1e-3, .max = kMaxPrior}),
        Field("precision", precision, kPrecisions,
              "The number of bits in the scores of the designs for benchmarks"),
        Field("cause", cause, "It is known that A causes B, directly or not",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("not_cause", not_cause,
              "It is known that A does not cause B; * stands for any variable",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("tiers", tiers, "No variable causes one of an earlier tier; * is all the others",
              {.stages = kFinish, .placeholder = "A,B;C[;...]"}),
        Field("forbid", forbid, "There is no edge A --> B",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("require", require, "There is an edge A --> B",
              {.stages = kFinish, .placeholder = "A:B[,...]"}),
        Field("tile", tile,
              "The number of variable sets in a batch of the published method, which changes the "
              "speed and the memory",
              {.min = 1, .max = 0x1p20, .role = Role::execution}),
        Field("repeat", repeat, "Score each set of five variables this many times, for a benchmark",
              {.min = 1, .max = 1e7, .role = Role::execution})};
  }
};

}  // namespace quadrat::bccd
