#include "core/bccd/problem.hpp"

#include "core/bccd/copula/copula.hpp"

namespace quadrat::bccd {
namespace {

Parameters with_chosen_design(const Parameters& given) {
  Parameters parameters = checked(given);
  parameters.design = given.chosen_design();
  if (parameters.design <= Design::published && given.precision == Precision::float32)
    throw InputError(
        "--precision 32 is for the thesis's designs; leave it out, or give --design per-structure");
  if (given.is_published() && (given.bootstrap > 0 || !given.ordinal.empty()))
    throw InputError(
        "the published method has no --bootstrap or --ordinal; leave them out, or take the default "
        "method");
  return parameters;
}

CopulaEstimate correlations_in(const TableView& table, const Parameters& parameters,
                               const Context& context) {
  const std::optional<Index> samples = parameters.samples ? parameters.samples : table.samples;
  if (!samples) {
    return parameters.is_published() ? CopulaEstimate{correlations_of(table, context)}
                                     : estimate_copula(table, parameters, context);
  }
  if (*samples < kMinSamples || *samples > kMaxSamples) {
    throw InputError(
        "is half of a covariance matrix; give the number of its --samples, from {} to {}",
        kMinSamples, kMaxSamples);
  }
  if (parameters.bootstrap > 0)
    throw InputError(
        "is a covariance matrix, and has no rows to resample; give the table, or leave out "
        "--bootstrap");
  return {given_correlations(table, *samples, parameters.prior_scale, context.threads())};
}

}  // namespace

Problem::Problem(const Data& given_data, const Parameters& given, Context& context)
    : parameters(with_chosen_design(given)) {
  const TableView& table = given_data.table;
  const auto estimate = [&] {
    context.phases.enter("compute");
    const Stopwatch watch;
    CopulaEstimate found =
        with_error_context(table.name, [&] { return correlations_in(table, parameters, context); });
    context.statistics["seconds_in_correlations"] = watch.seconds();
    data = std::move(found.data);
    resamples = std::move(found.resamples);
  };
  if (parameters.is_published()) {
    estimate();
  } else {
    const auto products = static_cast<double>(table.rows * (1 + parameters.bootstrap)) *
                          static_cast<double>(table.columns * table.columns);
    context.on_device(kSecondsPerProduct * products, estimate);
  }
  fill_in_defaults();
  if (data.samples <= data.size())
    context.note(
        "warning: {} rows are few for {} variables, so the graph depends heavily on the prior",
        data.samples, data.size());
  if (given.design != parameters.design)
    context.note(
        "--max-size, --alpha-w, --prior-scale and --repeat belong to the published method, so this "
        "is --design published");
}

Problem::Problem(Correlations correlations, const Parameters& given)
    : parameters(with_chosen_design(given)), data(std::move(correlations)) {
  fill_in_defaults();
}

void Problem::fill_in_defaults() {
  parameters.samples = data.samples;
  if (!parameters.is_published()) return;
  const double alpha_w = parameters.alpha_w.value_or(static_cast<double>(data.size() + 2));
  if (alpha_w <= static_cast<double>(data.size() - 1)) {
    throw InputError("--alpha-w {}: with {} variables, give more than {} and at most {}", alpha_w,
                     data.size(), data.size() - 1, kMaxPrior);
  }
  parameters.alpha_w = alpha_w;
}

Record Problem::describe() const {
  Record record = {{"variables", data.size()}};
  record.update(to_record(parameters, kCompute));
  const std::array of_published{"max_size", "prior_scale"};
  const std::array of_default{"bootstrap", "ordinal"};
  for (const char* unused : parameters.is_published() ? of_default : of_published)
    record.erase(unused);
  return record;
}

}  // namespace quadrat::bccd
