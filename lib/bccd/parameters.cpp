#include "bccd/parameters.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/options.hpp"

namespace quadrat::bccd {
namespace {

/// Within these, rounding leaves the posterior matrix positive definite, and no product of Bayes
/// factors overflows.
constexpr Index kMostSamples = 1'000'000'000;
constexpr double kLeastScale = 1e-3;
constexpr double kMostPrior = 1e6;

constexpr Index kLargestTile = Index{1} << 20;
constexpr Index kMostRepeats = 10'000'000;

}  // namespace

void declare(Options& options, Parameters& parameters) {
  options.integer("--samples", parameters.samples, {kLeastSamples, kMostSamples},
                  "FILE is a correlation or covariance matrix, of this many samples");
  options.real("--threshold", parameters.threshold, 0.01, 0.99,
               "Believe a statement, and so remove an edge, above this probability");
  options.integer("--max-size", parameters.max_size, {2, kLargestSet},
                  "Score sets of up to this many variables");
  options.real("--alpha-w", parameters.alpha_w, 0,
               "The prior's degrees of freedom (default: the variables + 2)");
  options.real("--prior-scale", parameters.prior_scale, kLeastScale, kMostPrior,
               "The prior's matrix T is this times the identity");
  options.choice("--design", parameters.design, kDesigns,
                 "The method; the thesis's are for measuring, and no-log is wrong on purpose");
  options.choice("--precision", parameters.precision, kPrecisions,
                 "Bits in the scores of the thesis's designs");
}

void declare(Options& options, Execution& execution) {
  options.integer("--tile", execution.tile, {1, kLargestTile},
                  "Sets in a batch; changes the speed and the memory");
  options.integer("--repeat", execution.repeat, {1, kMostRepeats},
                  "Score each set of five this many times, for measuring");
}

Problem::Problem(Correlations given, const Parameters& chosen)
    : data(std::move(given)),
      parameters(chosen),
      prior{.alpha_w = chosen.alpha_w.value_or(static_cast<double>(data.size() + 2)),
            .scale = chosen.prior_scale} {
  if (prior.alpha_w <= static_cast<double>(data.size() - 1) || prior.alpha_w > kMostPrior) {
    throw InputError("--alpha-w {}: with {} variables, give more than {} and at most {}",
                     prior.alpha_w, data.size(), data.size() - 1, kMostPrior);
  }
  if (chosen.design == Design::tuned && chosen.precision == Precision::float32)
    throw InputError("--precision 32 is for the thesis's designs; leave it out, or give --design");
}

Record Problem::describe() const {
  return {{"variables", data.size()},
          {"samples", data.samples},
          {"threshold", parameters.threshold},
          {"max_size", parameters.max_size},
          {"alpha_w", prior.alpha_w},
          {"prior_scale", prior.scale},
          {"design", name_of(kDesigns, parameters.design)},
          {"precision", static_cast<Index>(parameters.precision)}};
}

Bge score_of(const Problem& problem, std::span<const Variable> order) {
  const Correlations& data = problem.data;
  const auto column = [&](Index place) { return order.empty() ? place : order[place]; };
  std::vector<double> scatter;
  scatter.reserve(data.matrix.size());
  for (Index i = 0; i < data.size(); ++i) {
    for (Index j = 0; j < data.size(); ++j)
      scatter.push_back(static_cast<double>(data.samples) * data.at(column(i), column(j)));
  }
  return {data.samples, std::vector<double>(data.size()), std::move(scatter), problem.prior};
}

Problem read_problem(const TableSource& table, const Parameters& parameters, int threads) {
  return {
      blaming(
          table.name,
          [&] {
            const std::optional<Index> samples =
                parameters.samples ? parameters.samples : table.samples;
            if (samples && (*samples < kLeastSamples || *samples > kMostSamples))
              throw InputError(
                  "is half of a covariance matrix; give the number of its --samples, from {} to {}",
                  kLeastSamples, kMostSamples);
            return samples ? given_correlations(table, *samples, parameters.prior_scale)
                           : correlations_of(table, threads);
          }),
      parameters};
}

}  // namespace quadrat::bccd
