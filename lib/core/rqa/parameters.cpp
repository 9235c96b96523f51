#include "core/rqa/parameters.hpp"

#include "core/base/error.hpp"

namespace quadrat::rqa {
namespace {

/// docs/other-tools.md has the sources of these.
void apply(Convention convention, bool is_cross, Index columns, Parameters& parameters) {
  using enum Convention;
  parameters.ties = Ties::exact;
  parameters.compare.default_to(convention == pyrqa || convention == pyunicorn ? Compare::less
                                                                               : Compare::at_most);
  if (convention == accrqa || convention == crqa) parameters.theiler.default_to(0);
  if (convention == julia || convention == crqa)
    parameters.theiler_lines.default_to(TheilerLines::both);
  if (convention == julia) parameters.rr.default_to(RateRule::outside);
  if (convention == crqa) parameters.rr.default_to(RateRule::outside_over_all);
  if (convention == pyunicorn) parameters.min_white.default_to(1);
  if (convention != pyrqa) return;
  parameters.excludes_inner_radius = parameters.inner_radius.is_given();
  parameters.theiler.default_to(1);
  if (is_cross && parameters.rr == RateRule::all && parameters.theiler > 1)
    parameters.theiler_lines.default_to(TheilerLines::upper_diagonal);
  // Its own embedding is for a single column.
  if (columns > 1) return;
  parameters.dimension.default_to(2);
  parameters.delay.default_to(2);
}

void resolve_categorical(Parameters& parameters) {
  if (parameters.needs_fitting() || parameters.radius_fraction || parameters.inner_radius > 0)
    throw InputError("with --categorical only equal vectors recur; leave out the radius or rate");
  if (parameters.normalise || parameters.missing == Missing::interpolate)
    throw InputError(
        "categories cannot be normalised or interpolated; leave out --normalise, and give "
        "--missing skip for gaps");
  if (parameters.dimension == kSuggested || parameters.delay == kSuggested)
    throw InputError("no embedding can be suggested for categories; give numbers");
  if (!parameters.surrogates) return;
  parameters.surrogate_method = parameters.surrogate_method.value_or(SurrogateMethod::shuffle);
  if (parameters.surrogate_method == SurrogateMethod::iaaft ||
      parameters.surrogate_method == SurrogateMethod::phase)
    throw InputError("categories have no spectrum; give --surrogate-method shuffle or twin");
}

void resolve_statistics(Parameters& parameters) {
  if (parameters.surrogates) {
    parameters.surrogate_method = parameters.surrogate_method.value_or(SurrogateMethod::iaaft);
  } else if (parameters.surrogate_method) {
    throw InputError("--surrogate-method needs --surrogates; give their number");
  }
  if (parameters.surrogates || parameters.bootstrap) {
    parameters.confidence_level = parameters.confidence_level.value_or(0.95);
    parameters.seed = parameters.seed.value_or(0);
  } else if (parameters.confidence_level || parameters.seed) {
    throw InputError("--seed and --confidence-level need --surrogates or --bootstrap; give one");
  }
}

}  // namespace

Parameters Parameters::with_defaults(Pairing pairing, Index columns) const {
  Parameters result = checked(*this);
  const bool is_cross = pairing == Pairing::cross;
  if (convention) apply(*convention, is_cross, columns, result);
  result.convention.reset();
  // The main diagonal of two different series is a diagonal like any other.
  if (is_cross) result.theiler.default_to(0);
  if (result.theiler_lines == TheilerLines::upper_diagonal &&
      (!is_cross || result.rr != RateRule::all))
    throw InputError("--theiler-lines upper-diagonal needs --cross and --rr all");
  if (step && !window) throw InputError("--step needs --window; add the length of the windows");
  // Files store these only if they are on.
  if (result.network == false) result.network.reset();
  if (result.categorical == false) result.categorical.reset();
  if (result.network && (is_cross || neighbours))
    throw InputError("--network needs a symmetric matrix; leave out --cross and --neighbours");
  if (result.categorical) resolve_categorical(result);
  resolve_statistics(result);
  return result;
}

std::span<OpenClDevice* const> chosen_devices(const Parameters& parameters, const Device& device) {
  const Index there = std::ssize(device.all_opencl);
  if (parameters.devices > there)
    throw InputError("only {} OpenCL devices fit --device; lower --devices, or leave it out",
                     there);
  return std::span(device.all_opencl).first(parameters.devices.value_or(there));
}

}  // namespace quadrat::rqa
