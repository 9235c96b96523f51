#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/index.hpp"
#include "base/names.hpp"
#include "device/device.hpp"

namespace quadrat::rqa {

/// So that the number of cells, their square, fits in an Index.
inline constexpr Index kMostVectors = (Index{1} << 31) - 1;
inline constexpr Index kLargestImage = 4096;

struct Delays {
  Index dimension = 1;
  Index delay = 1;

  /// How many samples a vector reaches beyond its first.
  [[nodiscard]] Index reach() const { return (dimension - 1) * delay; }
  /// So many rows of missing values keep every vector from spanning a step backwards in time.
  [[nodiscard]] Index rows_at_step_back() const { return dimension > 1 ? delay : 1; }

  bool operator==(const Delays&) const = default;
};

enum class Metric : std::uint8_t { euclidean, maximum, manhattan };
inline constexpr Names<Metric, 3> kMetrics{{{"euclidean", Metric::euclidean},
                                            {"maximum", Metric::maximum},
                                            {"manhattan", Metric::manhattan}}};

/// What the matrix compares: a series with itself, with a second one, or each of two with itself.
enum class Pairing : std::uint8_t { none, cross, joint };

enum class Missing : std::uint8_t { refuse, skip, interpolate };
inline constexpr Names<Missing, 3> kMissing{
    {{"refuse", Missing::refuse}, {"skip", Missing::skip}, {"interpolate", Missing::interpolate}}};

/// What is done to a series before it is embedded.
struct Preparation {
  Missing missing = Missing::refuse;
  bool normalise = false;
};

enum class Compare : std::uint8_t { less, at_most };
inline constexpr Names<Compare, 2> kCompares{
    {{"less", Compare::less}, {"at-most", Compare::at_most}}};

/// Says when a distance ties with the radius: if the two numbers are equal, or also if only
/// rounding keeps them apart.
enum class Ties : std::uint8_t { exact, rounded };
inline constexpr Names<Ties, 2> kTies{{{"exact", Ties::exact}, {"rounded", Ties::rounded}}};

/// When two vectors recur, as the user says it.
struct Neighbourhood {
  [[nodiscard]] bool is_share() const { return rate || neighbours; }

  std::optional<double> radius;
  std::optional<double> radius_fraction;
  std::optional<Metric> metric;
  std::optional<Precision> precision;
  std::optional<Compare> compare;
  std::optional<double> inner_radius;
  std::optional<double> joint_radius;
  /// These two take a pass over the distances to turn into radii.
  std::optional<double> rate;
  std::optional<Index> neighbours;
  /// A convention sets these two, which have no flags.
  Ties ties = Ties::exact;
  bool excludes_inner_radius = false;

  bool operator==(const Neighbourhood&) const = default;
};

struct Shape {
  /// Where column - row is `offset`.
  [[nodiscard]] Index cells_on_diagonal(Index offset) const {
    return std::max<Index>(0, overlap({0, rows}, {-offset, columns - offset}).size());
  }

  Index rows = 0;
  Index columns = 0;
  /// Then only the upper triangle is visited.
  bool is_symmetric = true;

  bool operator==(const Shape&) const = default;
};

/// Everything that fixes a recurrence matrix.
struct MatrixParameters {
  [[nodiscard]] Shape shape() const {
    const bool is_cross = pairing == Pairing::cross;
    return {vectors, is_cross ? second_vectors : vectors, !is_cross && neighbours == 0};
  }

  /// The digest of the values that were embedded.
  std::string series;
  Delays delays;
  Index vectors = 0;
  Metric metric = Metric::euclidean;
  /// With a number of neighbours, the median over the columns.
  double radius = 0;
  Precision precision = Precision::float64;
  Compare compare = Compare::less;
  double inner_radius = 0;
  /// Negative for none.
  double rate = -1;
  Index neighbours = 0;
  Index columns = 1;
  /// Of both series: the vectors that touch a missing value.
  Index skipped = 0;

  Pairing pairing = Pairing::none;
  std::string second_series;
  Index second_vectors = 0;
  double joint_radius = 0;
  Ties ties = Ties::exact;
  bool excludes_inner_radius = false;
  /// The series of --cross makes the rows, and is then the first.
  bool is_transposed = false;
  /// Each sliding window has a radius of its own, and `radius` means nothing.
  bool has_radius_per_window = false;
};

/// PyRQA leaves out the diagonals of a cross matrix on one side of the main one alone.
enum class TheilerLines : std::uint8_t { diagonal, both, upper_diagonal };
inline constexpr Names<TheilerLines, 3> kTheilerLines{
    {{"diagonal", TheilerLines::diagonal},
     {"both", TheilerLines::both},
     {"upper-diagonal", TheilerLines::upper_diagonal}}};

/// Which points RR counts, and over which cells. "Outside" is that of the Theiler window.
enum class RateRule : std::uint8_t { all, outside, outside_over_all };
inline constexpr Names<RateRule, 3> kRateRules{{{"all", RateRule::all},
                                                {"outside", RateRule::outside},
                                                {"outside-over-all", RateRule::outside_over_all}}};

/// What becomes of the lines that touch the border of the matrix.
enum class Border : std::uint8_t { keep, drop, drop_white };
inline constexpr Names<Border, 3> kBorders{
    {{"keep", Border::keep}, {"drop", Border::drop}, {"drop-white", Border::drop_white}}};

struct MinimumLengths {
  Index diagonal = 2;
  Index vertical = 2;
  Index white = 2;
};

/// What to collect from the matrix.
struct LineParameters {
  /// Returns the values of column - row that have no diagonal lines.
  [[nodiscard]] Range theiler_window() const {
    return {theiler_lines == TheilerLines::upper_diagonal ? 0 : 1 - theiler, theiler};
  }
  [[nodiscard]] bool masks_columns() const {
    return theiler_lines == TheilerLines::both && theiler > 0;
  }
  /// For what the runs of tiles cannot tell.
  [[nodiscard]] bool needs_column_scan() const {
    return masks_columns() || recurrence_times || trend;
  }

  /// Diagonals nearer than this to the main one have no lines.
  Index theiler = 1;
  /// The most pixels along a side of the recurrence plot; 0 for none.
  Index image = 1024;
  TheilerLines theiler_lines = TheilerLines::diagonal;
  RateRule rr = RateRule::all;
  Border border = Border::keep;
  bool recurrence_times = false;
  bool trend = false;
  MinimumLengths minimum;
};

/// A named set of options, which those that are given override.
struct Convention {
  Compare compare = Compare::less;
  Index theiler = 1;
  TheilerLines theiler_lines = TheilerLines::diagonal;
  RateRule rr = RateRule::all;
  Index min_white = 2;
  Index cross_theiler = 0;
  bool has_one_sided_cross_theiler = false;
  Delays delays;
  bool transposes_cross = false;
  bool excludes_inner_radius = false;

  bool operator==(const Convention&) const = default;
};

/// As the user says them.
struct MinimumOptions {
  [[nodiscard]] MinimumLengths over(const MinimumLengths& usual) const {
    return {diagonal.value_or(usual.diagonal), vertical.value_or(usual.vertical),
            white.value_or(usual.white)};
  }

  std::optional<Index> diagonal;
  std::optional<Index> vertical;
  std::optional<Index> white;

  bool operator==(const MinimumOptions&) const = default;
};

struct LineOptions {
  [[nodiscard]] LineParameters resolved(const Convention& convention, Pairing pairing) const;

  std::optional<Index> theiler;
  std::optional<TheilerLines> theiler_lines;
  std::optional<RateRule> rr;
  MinimumOptions minimum;
  /// For all that no convention sets.
  LineParameters others;
};

/// Squares along the main diagonal, each analysed as a matrix of its own.
struct Windows {
  std::optional<Index> size;
  std::optional<Index> step;
};

/// How to go about it. None of this changes the answer.
struct Execution {
  Device device;
  /// The longest edge of a tile. A path may use a shorter one.
  std::optional<Index> tile;
  /// Whether OpenCL kernels get the dimension and delay compiled in. By default on GPUs only,
  /// because on a CPU each build takes seconds.
  std::optional<bool> specialise;
  /// How many OpenCL devices to use, if not all that the request fits.
  std::optional<Index> devices;

  /// Refuses more than there are.
  [[nodiscard]] std::span<OpenClDevice* const> chosen_devices() const;
};

void declare(Options& options, Missing& missing);
void declare(Options& options, Preparation& preparation);
void declare(Options& options, std::optional<Convention>& convention);
/// The flags come in three groups, since the tools of the pipeline do not all take all.
void declare_distance(Options& options, Neighbourhood& neighbourhood);
void declare_radii(Options& options, Neighbourhood& neighbourhood);
void declare_shares(Options& options, Neighbourhood& neighbourhood);
void declare(Options& options, LineOptions& lines);
void declare(Options& options, MinimumOptions& minimum);
void declare(Options& options, Windows& windows);
void declare(Options& options, Execution& execution);

}  // namespace quadrat::rqa
