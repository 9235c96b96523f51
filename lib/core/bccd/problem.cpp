#include "core/bccd/problem.hpp"

namespace quadrat::bccd {
namespace {

Correlations correlations_in(const TableView& table, const Parameters& parameters,
                             Context& context) {
  context.phases.enter("compute");
  const Stopwatch watch;
  const std::optional<Index> samples = parameters.samples ? parameters.samples : table.samples;
  Correlations found = with_error_context(table.name, [&] {
    if (samples && (*samples < kMinSamples || *samples > kMaxSamples))
      throw InputError(
          "is half of a covariance matrix; give the number of its --samples, from {} to {}",
          kMinSamples, kMaxSamples);
    return samples ? given_correlations(table, *samples, parameters.prior_scale)
                   : correlations_of(table, context);
  });
  if (found.samples <= found.size())
    context.note("warning: {} rows are few for {} variables, so the graph rests much on the prior",
                 found.samples, found.size());
  context.statistics["seconds_in_correlations"] = watch.seconds();
  return found;
}

}  // namespace

Problem::Problem(const Data& given_data, const Parameters& given, Context& context)
    : Problem(correlations_in(given_data.table, checked(given), context), given) {}

Problem::Problem(Correlations correlations, const Parameters& given)
    : data(std::move(correlations)),
      parameters(checked(given)),
      prior{.alpha_w = given.alpha_w.value_or(static_cast<double>(data.size() + 2)),
            .scale = given.prior_scale} {
  if (prior.alpha_w <= static_cast<double>(data.size() - 1)) {
    throw InputError("--alpha-w {}: with {} variables, give more than {} and at most {}",
                     prior.alpha_w, data.size(), data.size() - 1, kMaxPrior);
  }
  if (given.design == Design::tuned && given.precision == Precision::float32)
    throw InputError("--precision 32 is for the thesis's designs; leave it out, or give --design");
  parameters.samples = data.samples;
  parameters.alpha_w = prior.alpha_w;
}

Record Problem::describe() const {
  Record record = {{"variables", data.size()}};
  record.update(to_record(parameters, kCompute));
  return record;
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

}  // namespace quadrat::bccd
