#include "core/rqa/problem.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/rqa/comparison.hpp"

namespace quadrat::rqa {
namespace {

Index count_skipped(const Embedding& embedding) {
  return embedding.vectors() - embedding.count_whole();
}

template <class Value>
bool agrees(Defaulted<Value> given, Value fixed) {
  return !given.is_given() || *given == fixed;
}

bool has_radius(const Parameters& given) {
  return given.radius || given.radius_fraction || given.joint_radius ||
         given.inner_radius.is_given();
}

/// `resolved` also has what went into the vectors.
void check_radii(const Parameters& given, const Parameters& resolved, Pairing pairing) {
  if (given.joint_radius && pairing != Pairing::joint)
    throw InputError("--joint-radius needs --joint; leave it out");
  if (given.rate && given.neighbours)
    throw InputError("give either --radius, --radius-fraction, --rate or --neighbours");
  if (!resolved.needs_fitting()) {
    if (given.radius.has_value() == given.radius_fraction.has_value())
      throw InputError(
          "give either --radius or --radius-fraction, or else --rate or --neighbours, to say which "
          "vectors recur");
  } else if (has_radius(given)) {
    throw InputError("give either a radius, or --rate or --neighbours");
  } else if (!agrees(given.metric, *resolved.metric) || !agrees(given.compare, *resolved.compare) ||
             !agrees(given.precision, *resolved.precision)) {
    throw InputError(
        "the radii were chosen for another metric, precision or comparison; give those to embed");
  }
}

/// Turns fitted thresholds, or a share of the diameter, into radii.
void resolve_radii(const Trajectories& vectors, Parameters& parameters) {
  const auto radius_of = [&](std::size_t factor) {
    if (!vectors.thresholds.empty()) return vectors.thresholds[factor].radius;
    if (!parameters.radius_fraction) return parameters.radius.value_or(0);
    const Sides sides = vectors.factors()[factor];
    const double radius =
        *parameters.radius_fraction * diameter(sides.rows, sides.columns, parameters.metric);
    if (!std::isfinite(radius))
      throw InputError("--radius-fraction gives a radius beyond float64; give --radius");
    return radius;
  };
  const double radius = radius_of(0);
  if (parameters.inner_radius > radius)
    throw InputError("--inner-radius {} is more than the radius, {}; lower it",
                     *parameters.inner_radius, radius);
  if (vectors.pairing == Pairing::joint && !parameters.joint_radius)
    parameters.joint_radius = radius_of(1);
  parameters.radius = radius;
  parameters.radius_fraction.reset();
}

void resolve_windows(Matrix& matrix, Index window) {
  Parameters& parameters = matrix.parameters;
  const Index side = std::min(matrix.shape().rows, matrix.shape().columns);
  if (window > side)
    throw InputError("--window {}: there are only {} vectors; give a smaller one", window, side);
  if (!parameters.radius && parameters.neighbours > window)
    throw InputError("--neighbours {}: a window has only {} vectors; give fewer",
                     parameters.neighbours.value_or(0), window);
  parameters.step = parameters.step.value_or(window);
  parameters.image = 0;
}

/// Numbers the categories of both series from 0, so that any precision tells them apart.
void number_categories(Trajectories& vectors) {
  std::vector<double> codes = vectors.first.samples;
  codes.insert(codes.end(), vectors.second.samples.begin(), vectors.second.samples.end());
  std::erase_if(codes, is_missing);
  std::ranges::sort(codes);
  codes.erase(std::ranges::unique(codes).begin(), codes.end());
  for (Embedding* series : {&vectors.first, &vectors.second}) {
    for (double& code : series->samples) {
      if (!is_missing(code))
        code = static_cast<double>(std::ranges::lower_bound(codes, code) - codes.begin());
    }
  }
}

/// Numbered categories are at least 1 apart, so only equal vectors lie within this radius.
Parameters with_radius_for_categories(Parameters asked) {
  constexpr double kRadius = 0.5;
  if (asked.radius.value_or(kRadius) != kRadius || asked.joint_radius.value_or(kRadius) != kRadius)
    throw InputError("with --categorical only equal vectors recur; leave out the radius");
  asked.radius = kRadius;
  return asked;
}

/// These limits hold for the matrix, or for each window.
void check_sizes(const Matrix& matrix) {
  const Parameters& parameters = matrix.parameters;
  const Index side =
      parameters.window.value_or(std::min(matrix.shape().rows, matrix.shape().columns));
  if (parameters.max_lag >= side)
    throw InputError("--max-lag {}: there are only {} vectors; give a smaller one",
                     parameters.max_lag.value_or(0), side);
  if (parameters.network && side > kMaxNodes)
    throw InputError("--network takes at most {} vectors, not {}; give --window or --rows",
                     kMaxNodes, side);
}

Index count_in(const Record& described, const char* key, Index min, Index max = kMaxVectors) {
  const Index count = described.at(key);
  if (count < min || count > max) throw InputError("{} is out of range", key);
  return count;
}

}  // namespace

Matrix Matrix::from(const Record& described) {
  Matrix matrix{.parameters = from_record<Parameters>(described),
                .vectors = count_in(described, "vectors", 1),
                .columns = count_in(described, "columns", 1),
                .skipped = count_in(described, "skipped", 0, 2 * kMaxVectors),
                .is_transposed = described.at("transposed") == 1,
                .series = described.at("series")};
  count_in(described, "dimension", 1);
  count_in(described, "delay", 1);
  if (described.contains("cross")) {
    matrix.pairing = Pairing::cross;
    matrix.second_series = described.at("cross");
    matrix.second_vectors = count_in(described, "cross_vectors", 1);
  } else if (described.contains("joint")) {
    matrix.pairing = Pairing::joint;
    matrix.second_series = described.at("joint");
  }
  return matrix;
}

Record Matrix::describe(Stages stages) const {
  Record record = {{"series", series}, {"vectors", vectors}};
  record.update(to_record(parameters, stages));
  // Vectors from a file of format 1 do not say how they were prepared.
  if (!parameters.missing.is_given()) record.erase("missing");
  if (!parameters.normalise.is_given()) record.erase("normalise");
  record.update(
      {{"columns", columns}, {"skipped", skipped}, {"transposed", is_transposed ? 1 : 0}});
  if (pairing == Pairing::cross)
    record.update({{"cross", second_series}, {"cross_vectors", second_vectors}});
  if (pairing == Pairing::joint) record["joint"] = second_series;
  return record;
}

Problem::Problem(Trajectories embedded, const Parameters& given, const Context& context)
    : vectors(given.convention == Convention::pyrqa ? transposed(std::move(embedded))
                                                    : std::move(embedded)) {
  Parameters asked = given;
  if (vectors.parameters.contains("categorical")) asked.categorical = true;
  asked = asked.with_defaults(vectors.pairing, vectors.first.columns);
  if (asked.categorical) {
    asked = with_radius_for_categories(asked);
    number_categories(vectors);
  }
  // A rate holds in each window, whatever was fitted for the whole. One that is given here goes
  // first.
  if (asked.window) vectors.thresholds.clear();
  if (asked.window && asked.needs_fitting()) {
    for (const char* key : {"rate", "neighbours", "metric", "compare", "precision", "ties"})
      vectors.parameters.erase(key);
  }
  matrix = {.parameters = from_record(vectors.parameters, asked),
            .vectors = vectors.first.vectors(),
            .columns = vectors.first.columns,
            .skipped = count_skipped(vectors.first),
            .pairing = vectors.pairing,
            .is_transposed = vectors.is_transposed,
            .series = vectors.first.digest};
  if (vectors.pairing != Pairing::none) {
    matrix.second_series = vectors.second.digest;
    matrix.second_vectors = vectors.second.vectors();
    matrix.skipped += count_skipped(vectors.second);
  }
  Parameters& parameters = matrix.parameters;
  check_radii(asked, parameters, vectors.pairing);
  if (!parameters.needs_fitting() || !vectors.thresholds.empty()) {
    resolve_radii(vectors, parameters);
  } else if (!parameters.window) {
    throw InputError(
        "this command takes --rate and --neighbours only with --window; without windows, give them "
        "to 'quadrat embed'");
  }
  if (parameters.window) resolve_windows(matrix, *parameters.window);
  check_sizes(matrix);
  if (matrix.skipped > 0) {
    if (parameters.trend || parameters.recurrence_times)
      throw InputError(
          "gaps would distort --trend and --recurrence-times; give --missing interpolate");
    context.note(
        "{} vectors have a missing value; RR leaves out their cells, and white lines run through "
        "them",
        matrix.skipped);
  }
  note_rounding(*this, context);
}

Matrix with_lines(Matrix stored, const Parameters& given) {
  const Parameters asked = given.with_defaults(stored.pairing, stored.columns);
  if (given.convention == Convention::pyrqa && stored.pairing == Pairing::cross &&
      !stored.is_transposed)
    throw InputError(
        "has its two series the other way round from this --convention; give the convention to "
        "build-submatrix too");
  if (has_radius(asked) || asked.needs_fitting() || asked.metric.is_given() ||
      asked.precision.is_given() || !agrees(asked.compare, *stored.parameters.compare))
    throw InputError(
        "a stored matrix already has its radius, metric, comparison and precision; leave those "
        "flags out");
  if (asked.window || stored.skipped > 0)
    throw InputError(
        "sliding windows and missing values need the vectors, which a stored matrix lacks; give "
        "the file from embed");
  stored.parameters = from_record(stored.describe(kEmbed | kBuildMatrix), asked);
  return stored;
}

}  // namespace quadrat::rqa
