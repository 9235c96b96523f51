#include "rqa/parameters.hpp"

#include "base/error.hpp"
#include "base/options.hpp"

namespace quadrat::rqa {

void declare(Options& options, Missing& missing) {
  options.choice(
      "--missing", missing, kMissing,
      "skip: leave out the vectors with a missing value; interpolate: fill gaps by straight lines");
}

void declare(Options& options, Preparation& preparation) {
  declare(options, preparation.missing);
  options.toggle("--normalise", preparation.normalise,
                 "Give each column the mean 0 and the deviation 1");
}

void declare(Options& options, std::optional<Convention>& convention) {
  using enum Compare;
  static constexpr Names<Convention, 5> kConventions{
      {{"pyrqa",
        {.cross_theiler = 1,
         .has_one_sided_cross_theiler = true,
         .delays = {2, 2},
         .transposes_cross = true,
         .excludes_inner_radius = true}},
       {"accrqa", {.compare = at_most, .theiler = 0}},
       {"julia",
        {.compare = at_most, .theiler_lines = TheilerLines::both, .rr = RateRule::outside}},
       {"pyunicorn", {.min_white = 1}},
       {"crqa",
        {.compare = at_most,
         .theiler = 0,
         .theiler_lines = TheilerLines::both,
         .rr = RateRule::outside_over_all}}}};
  options.choice("--convention", convention, kConventions,
                 "Give that tool's numbers, by taking its defaults and its plain arithmetic");
}

void declare_distance(Options& options, Neighbourhood& neighbourhood) {
  options.choice("--metric", neighbourhood.metric, kMetrics,
                 "The distance between vectors (default: euclidean)");
  options.choice("--compare", neighbourhood.compare, kCompares,
                 "How the distance of vectors that recur compares with the radius (default: less)");
  options.choice("--precision", neighbourhood.precision, kPrecisions,
                 "Bits of the arithmetic (default: 64)");
}

void declare_radii(Options& options, Neighbourhood& neighbourhood) {
  options.real("--radius", neighbourhood.radius, 0,
               "Vectors recur when their distance is less than this");
  options.real("--radius-fraction", neighbourhood.radius_fraction, 0,
               "The radius as a share of the phase space diameter, such as 0.1");
  options.real("--inner-radius", neighbourhood.inner_radius, 0,
               "Make it a corridor: nearer vectors do not recur");
  options.real("--joint-radius", neighbourhood.joint_radius, 0,
               "The radius for the series of --joint, if it is another");
}

void declare_shares(Options& options, Neighbourhood& neighbourhood) {
  options.real("--rate", neighbourhood.rate, 0,
               "Choose the radius at which this share of all cells recurs, such as 0.05");
  options.integer("--neighbours", neighbourhood.neighbours, {1, kMostVectors},
                  "Choose a radius for each column at which this many of its cells recur");
}

void declare(Options& options, LineOptions& lines) {
  options.integer(
      "--theiler", lines.theiler, {},
      "Count no diagonal lines where |i - j| is less than this (default: 1, or 0 with --cross)");
  options.choice("--theiler-lines", lines.theiler_lines, kTheilerLines,
                 "Whether that holds for vertical lines too, or with --cross only where j >= i "
                 "(default: diagonal)");
  options.choice("--rr", lines.rr, kRateRules,
                 "Whether RR leaves that window out of the points and the cells, or of the points "
                 "alone (default: all)");
  options.choice("--border", lines.others.border, kBorders,
                 "What becomes of lines that touch the border of the matrix");
  options.toggle("--recurrence-times", lines.others.recurrence_times, "Add MRT, RTE and NMPRT");
  options.toggle("--trend", lines.others.trend, "Add TREND, and store the rate of each diagonal");
  declare(options, lines.minimum);
  options.integer("--image", lines.others.image, {0, kLargestImage},
                  "Most pixels along a side of the recurrence plot in an HDF5 result; 0 for none");
}

void declare(Options& options, MinimumOptions& minimum) {
  options.integer("--min-diagonal", minimum.diagonal, {.least = 1},
                  "Shortest diagonal line (default: 2)");
  options.integer("--min-vertical", minimum.vertical, {.least = 1},
                  "Shortest vertical line (default: 2)");
  options.integer("--min-white", minimum.white, {.least = 1},
                  "Shortest white vertical line (default: 2)");
}

void declare(Options& options, Windows& windows) {
  options.integer("--window", windows.size, {1, kMostVectors},
                  "Analyse each stretch of this many vectors on its own");
  options.integer("--step", windows.step, {1, kMostVectors},
                  "From one window's start to the next (default: the window)");
}

LineParameters LineOptions::resolved(const Convention& convention, Pairing pairing) const {
  LineParameters lines = others;
  // The main diagonal of two different series is a diagonal like any other.
  lines.theiler =
      theiler.value_or(pairing == Pairing::cross ? convention.cross_theiler : convention.theiler);
  lines.rr = rr.value_or(convention.rr);
  const bool may_be_one_sided = pairing == Pairing::cross && lines.rr == RateRule::all;
  lines.theiler_lines = theiler_lines.value_or(convention.has_one_sided_cross_theiler &&
                                                       may_be_one_sided && lines.theiler > 1
                                                   ? TheilerLines::upper_diagonal
                                                   : convention.theiler_lines);
  if (lines.theiler_lines == TheilerLines::upper_diagonal && !may_be_one_sided)
    throw InputError("--theiler-lines upper-diagonal needs --cross and --rr all");
  lines.minimum = minimum.over({.white = convention.min_white});
  return lines;
}

void declare(Options& options, Execution& execution) {
  options.integer(
      "--tile", execution.tile, {.least = 1},
      "Longest edge of a tile; changes the speed, never the answer (default: by device)");
  options.integer("--devices", execution.devices, {.least = 1},
                  "OpenCL devices to share the tiles among (default: all that fit --device)");
}

std::span<OpenClDevice* const> Execution::chosen_devices() const {
  const Index there = std::ssize(device.all_opencl);
  if (devices > there)
    throw InputError("--devices: {} OpenCL devices fit --device; give no more, or leave it out",
                     there);
  return std::span(device.all_opencl).first(devices.value_or(there));
}

}  // namespace quadrat::rqa
