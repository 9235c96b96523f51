#include "core/rqa/surrogates.hpp"

#include <numeric>

#include "core/base/numbers.hpp"
#include "core/rqa/fitting.hpp"

namespace quadrat::rqa {
namespace {

/// Writes out some vectors, each as a row. Vectors in another order overlap no longer.
Embedding unfolded(const Embedding& series, std::span<const Index> vectors) {
  Embedding rows{.columns = series.columns * series.delays.dimension};
  rows.samples.reserve(vectors.size() * rows.columns);
  for (const Index vector : vectors) {
    for (Index column = 0; column < series.columns; ++column) {
      for (Index offset = 0; offset <= series.delays.reach(); offset += series.delays.delay)
        rows.samples.push_back(series.samples[(vector + offset) * series.columns + column]);
    }
  }
  return rows;
}

Embedding unfolded(const Embedding& series) {
  std::vector<Index> all(series.vectors());
  std::iota(all.begin(), all.end(), 0);
  return unfolded(series, all);
}

}  // namespace

Surrogates::Surrogates(const Problem& problem, Context& context)
    : matrix_(problem.matrix),
      original_(problem.vectors),
      replaced_(matrix_.pairing == Pairing::none || matrix_.is_transposed ? &Trajectories::first
                                                                          : &Trajectories::second) {
  Parameters& parameters = matrix_.parameters;
  parameters.image = 0;
  parameters.bootstrap.reset();
  // Each surrogate gets the radius that gives it the same rate or number of neighbours.
  if (parameters.needs_fitting()) parameters.radius = parameters.joint_radius = std::nullopt;
  original_.thresholds.clear();
  if (parameters.surrogate_method == SurrogateMethod::shuffle) return;
  if (has_gap((original_.*replaced_).samples))
    throw InputError(
        "these surrogates need a series without gaps; give --missing interpolate, choose rows "
        "without a gap with --rows, or give --surrogate-method shuffle");
  parameters.surrogate_method == SurrogateMethod::twin ? find_twins(context) : match_ends(context);
}

void Surrogates::match_ends(const Context& context) {
  Embedding& series = original_.*replaced_;
  if (series.length() < 4)
    throw InputError("{} rows are too few for surrogates; give a longer series", series.length());
  transformed_ = stretch_with_matching_ends(series.samples, series.columns);
  // Windows and a second series need every row, and there the stretch repeats to fill the length.
  // In a single whole matrix, the repeat would add a long diagonal line.
  if (matrix_.pairing != Pairing::none || matrix_.parameters.window ||
      transformed_.size() == series.length())
    return;
  const Range vectors{transformed_.begin, transformed_.end - series.delays.reach()};
  if (vectors.size() <= matrix_.parameters.neighbours.value_or(1)) {
    transformed_ = {0, series.length()};
    return;
  }
  context.note(
      "the ends of the series do not match, which would roughen its surrogates; the test is of "
      "rows {} to {}, whose ends do",
      transformed_.begin, transformed_.end - 1);
  series = series.slice(vectors);
  first_row_ = transformed_.begin;
  transformed_ = {0, series.length()};
}

void Surrogates::find_twins(Context& context) {
  Trajectories own{original_.*replaced_};
  Matrix matrix{.parameters = matrix_.parameters, .vectors = own.first.vectors()};
  Parameters& parameters = matrix.parameters;
  if (parameters.neighbours || parameters.inner_radius > 0 || matrix.vectors > kMaxNodes)
    throw InputError(
        "twin surrogates need one radius and at most {} vectors; leave out --neighbours and "
        "--inner-radius, or give another --surrogate-method",
        kMaxNodes);
  if (matrix_.pairing == Pairing::joint) parameters.radius = parameters.joint_radius;
  context.on_device(0, [&] {
    context.phases.enter("compute");
    if (parameters.rate) fit_thresholds(own, parameters, context);
    twins_.emplace(make_criteria(own, matrix), matrix.vectors, context);
  });
  if (twins_ && twins_->count() == 0)
    throw InputError(
        "no two vectors have the same neighbours, so there are no twin surrogates; lower the "
        "dimension, or give another --surrogate-method");
  original_.first = unfolded(original_.first);
  if (original_.pairing != Pairing::none) original_.second = unfolded(original_.second);
}

Trajectories Surrogates::make(Index number, Workspace& workspace) const {
  Random random(matrix_.parameters.seed.value_or(0), {number});
  Trajectories vectors = original_;
  Embedding& series = vectors.*replaced_;
  const std::optional<SurrogateMethod> method = matrix_.parameters.surrogate_method;
  if (twins_) {
    series = unfolded(series, twins_->walk(random));
  } else if (method == SurrogateMethod::shuffle) {
    series.samples = shuffled_rows(series.samples, series.columns, random);
  } else {
    if (!workspace) {
      workspace.emplace(
          std::span(series.samples)
              .subspan(transformed_.begin * series.columns, transformed_.size() * series.columns),
          series.columns,
          method == SurrogateMethod::iaaft ? FourierSurrogates::Method::iaaft
                                           : FourierSurrogates::Method::phase);
    }
    const std::vector<double> period = workspace->make(random);
    for (std::size_t i = 0; i < series.samples.size(); ++i)
      series.samples[i] = period[i % period.size()];
  }
  return vectors;
}

}  // namespace quadrat::rqa
