#pragma once

#include "core/base/fields.hpp"
#include "core/device/device.hpp"
#include "core/device/tuner.hpp"
#include "core/rqa/choices.hpp"

namespace quadrat::rqa {

/// The number of cells, their square, must fit in an Index.
inline constexpr Index kMaxVectors = (Index{1} << 31) - 1;
/// A recurrence network is held in memory, in up to a bit for each pair of nodes.
inline constexpr Index kMaxNodes = Index{1} << 18;
/// As a dimension or a delay, this takes the one that suggest_embedding() finds.
inline constexpr Index kSuggested = kKeyword;

/// Says what the matrix compares: a series with itself, with a second one, or each of two with
/// itself.
enum class Pairing : std::uint8_t { none, cross, joint };

struct Parameters {
  Defaulted<Index> dimension = Default{1};
  Defaulted<Index> delay = Default{1};
  Defaulted<Missing> missing = Default{Missing::refuse};
  Defaulted<bool> normalise = Default{false};
  std::optional<bool> categorical;

  std::optional<double> radius;
  std::optional<double> radius_fraction;
  Defaulted<double> inner_radius = Default{0};
  std::optional<double> joint_radius;
  std::optional<double> rate;
  std::optional<Index> neighbours;
  Defaulted<Metric> metric = Default{Metric::euclidean};
  Defaulted<Compare> compare = Default{Compare::less};
  Defaulted<Precision> precision = Default{Precision::float64};
  std::optional<Convention> convention;
  /// Only a convention changes these two.
  Ties ties = Ties::rounded;
  bool excludes_inner_radius = false;

  Defaulted<Index> theiler = Default{1};
  Defaulted<TheilerLines> theiler_lines = Default{TheilerLines::diagonal};
  Defaulted<RateRule> rr = Default{RateRule::all};
  Border border = Border::keep;
  bool recurrence_times = false;
  bool trend = false;
  Defaulted<Index> min_diagonal = Default{2};
  Defaulted<Index> min_vertical = Default{2};
  Defaulted<Index> min_white = Default{2};
  Index image = 1024;
  std::optional<Index> window;
  std::optional<Index> step;

  std::optional<bool> network;
  std::optional<Index> max_lag;
  std::optional<Index> surrogates;
  std::optional<SurrogateMethod> surrogate_method;
  std::optional<Index> bootstrap;
  std::optional<double> confidence_level;
  std::optional<Index> seed;

  std::optional<bool> prune;
  std::optional<Index> tile;
  std::optional<Index> devices;
  /// Says whether OpenCL kernels get the dimension and delay compiled in. By default that happens
  /// on GPUs only, because on a CPU each build takes seconds.
  std::optional<bool> specialise;

  Design design = Design::tuned;
  std::optional<Layout> layout;
  std::optional<Form> matrix;
  std::optional<Reuse> reuse;
  std::optional<Index> unroll;
  std::optional<bool> optimiser;
  std::optional<Strategy> strategy;
  Index strategy_seed = 0;

  Fields fields() {
    constexpr Stages kRadii = kBuildMatrix | kCompute;
    constexpr Stages kDistances = kEmbed | kBuildMatrix | kCompute;
    constexpr FieldRules kDelays{
        .min = 1, .max = kMaxVectors, .stages = kEmbed, .keyword = "suggested"};
    constexpr FieldRules kMinimum{.min = 1, .stages = kCompute | kFinish};
    constexpr FieldRules kOfDesign{.role = Role::execution, .stages = kOneStep};
    constexpr FieldRules kRepeats{.min = 1, .max = 100'000, .stages = kOneStep};
    return {
        Field("dimension", dimension,
              "The embedding dimension, which is the number of samples in a vector", kDelays),
        Field("delay", delay, "The number of rows between the samples of a vector", kDelays),
        Field("missing", missing, kMissing,
              "Whether to refuse missing values, leave out the vectors that have one, or fill the "
              "gaps with straight lines",
              {.stages = kEmbed}),
        Field("normalise", normalise,
              "Scale each column to a mean of 0 and a standard deviation of 1", {.stages = kEmbed}),
        Field("categorical", categorical,
              "The values are categories, as text or codes, and only equal vectors recur",
              {.stages = kEmbed}),
        Field("radius", radius, "Vectors recur when their distance is less than this",
              {.stages = kRadii}),
        Field("radius_fraction", radius_fraction,
              "Set the radius to this share of the phase space diameter, such as 0.1",
              {.stages = kRadii}),
        Field("inner_radius", inner_radius,
              "Vectors that are nearer than this do not recur, which makes a corridor",
              {.stages = kRadii}),
        Field("joint_radius", joint_radius,
              "The radius for the series of --joint, if it differs from the first",
              {.stages = kRadii}),
        Field("rate", rate,
              "Choose the radius at which this share of all cells recurs, such as 0.05",
              {.max = 1, .stages = kEmbed | kCompute}),
        Field("neighbours", neighbours,
              "Choose a radius for each column at which this many of its cells recur",
              {.min = 1, .max = kMaxVectors, .stages = kEmbed | kCompute}),
        Field("metric", metric, kMetrics, "How to measure the distance between two vectors",
              {.stages = kDistances}),
        Field("compare", compare, kCompares,
              "Whether the distance of recurrent vectors is less than the radius, or at most the "
              "radius",
              {.stages = kDistances}),
        Field("precision", precision, kPrecisions,
              "The number of bits in the floating-point arithmetic", {.stages = kDistances}),
        Field("convention", convention, kConventions,
              "Reproduce the numbers of another tool, with its defaults and its handling of ties",
              {.stages = kDistances}),
        Field("ties", ties, kTies, "", {.stages = kDistances, .flag = ""}),
        Field("excludes_inner_radius", excludes_inner_radius, "", {.stages = kRadii, .flag = ""}),
        Field("theiler", theiler,
              "The Theiler window: count no diagonal lines where |i - j| is less than this "
              "(default: 1, or 0 with "
              "--cross)"),
        Field("theiler_lines", theiler_lines, kTheilerLines,
              "Whether the Theiler window applies to diagonal lines, to vertical ones too, or with "
              "--cross only where j >= i"),
        Field("rr", rr, kRateRules,
              "Whether RR counts all cells, only those outside the Theiler window, or the points "
              "outside it over all cells"),
        Field("border", border, kBorders,
              "Whether to keep the lines that touch the border of the matrix, drop them, or drop "
              "only the white ones"),
        Field("recurrence_times", recurrence_times,
              "Add the measures of recurrence times: MRT, RTE and NMPRT"),
        Field("trend", trend, "Add TREND, and store the rate of each diagonal"),
        Field("min_diagonal", min_diagonal, "The length of the shortest diagonal line that counts",
              kMinimum),
        Field("min_vertical", min_vertical, "The length of the shortest vertical line that counts",
              kMinimum),
        Field("min_white", min_white, "The length of the shortest white vertical line that counts",
              kMinimum),
        Field("image", image,
              "The largest side, in pixels, of the recurrence plot in an HDF5 result, or 0 for no "
              "plot",
              {.max = 4096}),
        Field("window", window, "Analyse each stretch of this many vectors on its own",
              {.min = 1, .max = kMaxVectors}),
        Field("step", step,
              "The number of vectors from one window's start to the next (default: the window)",
              {.min = 1, .max = kMaxVectors}),
        Field("network", network,
              "Add the mean degree, transitivity, clustering and assortativity of the recurrence "
              "network",
              {.stages = kOneStep}),
        Field("max_lag", max_lag,
              "Add the diagonal recurrence profile up to this lag, and the lag of its peak",
              {.min = 1, .max = kMaxVectors, .stages = kOneStep}),
        Field("surrogates", surrogates, "Test each measure against this many surrogate series",
              kRepeats),
        Field("surrogate_method", surrogate_method, kSurrogateMethods,
              "How to make the surrogates (default: iaaft, or shuffle with --categorical)",
              {.stages = kOneStep}),
        Field("bootstrap", bootstrap,
              "Give confidence bounds from this many resamples of the lines", kRepeats),
        Field("confidence_level", confidence_level,
              "The share of the surrogates or resamples between the bounds (default: 0.95)",
              {.min = 0.5, .max = 1, .stages = kOneStep}),
        Field("seed", seed, "The seed of the surrogates and resamples (default: 0)",
              {.stages = kOneStep}),
        prune_field(prune, kEmbed | kCompute),
        Field("tile", tile,
              "The longest edge of a tile, which changes the speed but never the answer (default: "
              "by device)",
              {.min = 1, .role = Role::execution, .stages = kRadii}),
        Field("devices", devices,
              "The number of OpenCL devices that share the tiles (default: all that fit --device)",
              {.min = 1, .role = Role::execution, .stages = kRadii}),
        Field(
            "design", design, kDesigns,
            "The implementation to run; all but 'tuned' are published designs, kept for benchmarks",
            kOfDesign),
        Field("layout", layout, kLayouts,
              "How the design 'operators' lays out the vectors in memory", kOfDesign),
        Field("matrix", matrix, kForms, "How the design 'operators' stores the matrix", kOfDesign),
        Field("reuse", reuse, kReuses,
              "Whether the operators create the matrix first, write it while they find the "
              "vertical lines, or compute its cells again",
              kOfDesign),
        Field("unroll", unroll, "The factor by which the operators unroll their loops along a line",
              {.min = 1, .max = 32, .role = Role::execution, .stages = kOneStep}),
        Field("optimiser", optimiser, kSwitch,
              "Whether the OpenCL compiler optimises the operators", kOfDesign),
        Field("strategy", strategy, kStrategies,
              "Let this strategy choose --layout, --matrix, --reuse and --unroll for each tile, "
              "unless they are given",
              kOfDesign),
        Field("strategy_seed", strategy_seed,
              "The seed of the order in which the strategy tries its choices", kOfDesign)};
  }

  /// Checks them, and returns them with the defaults of the convention and of this pairing in
  /// place.
  [[nodiscard]] Parameters with_defaults(Pairing pairing, Index columns) const;

  /// Says whether it asks for something that shards cannot give.
  [[nodiscard]] bool needs_one_step() const {
    return network || max_lag || surrogates || bootstrap;
  }
  /// A rate or a number of neighbours takes a pass over the distances to turn into radii.
  [[nodiscard]] bool needs_fitting() const { return rate || neighbours; }
  /// Returns the values of column - row that have no diagonal lines.
  [[nodiscard]] Range theiler_window() const {
    return {theiler_lines == TheilerLines::upper_diagonal ? 0 : 1 - theiler, theiler};
  }
  [[nodiscard]] bool masks_columns() const {
    return theiler_lines == TheilerLines::both && theiler > 0;
  }
  /// Says whether it asks for something that the runs of tiles cannot tell.
  [[nodiscard]] bool needs_column_scan() const {
    return masks_columns() || recurrence_times || trend;
  }
};

/// Returns the OpenCL devices to share the tiles among. Refuses more than there are.
std::span<OpenClDevice* const> chosen_devices(const Parameters& parameters, const Device& device);

}  // namespace quadrat::rqa
