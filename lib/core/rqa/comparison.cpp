#include "core/rqa/comparison.hpp"

#include <functional>

#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::rqa {
namespace {

double largest_sample(Sides sides) {
  double largest = std::numeric_limits<double>::denorm_min();
  for (const Embedding* embedding : {&sides.rows, &sides.columns}) {
    for (const double sample : embedding->samples) largest = std::max(largest, std::abs(sample));
    if (&sides.rows == &sides.columns) break;
  }
  return largest;
}

template <class Real>
int exponent_in(double largest, double radius) {
  using Limits = std::numeric_limits<Real>;
  const int most = Limits::max_exponent - 3 - std::ilogb(largest);
  if (radius == 0 || std::isinf(radius)) return most;
  const int wanted = -std::ilogb(radius);
  // Further below 1, terms that matter to the sum would be subnormal, which some devices flush.
  constexpr int kSlack = -Limits::min_exponent / 2 - Limits::digits;
  if (wanted - most > kSlack) {
    throw InputError(
        "a radius of {} is too small beside a value of {} for float{}; raise the radius or the "
        "precision",
        radius, largest, 8 * sizeof(Real));
  }
  return std::min(wanted, most);
}

template <class Real>
Comparison<Real> at_radius(Sides sides, const Matrix& matrix, double radius, Compare compare) {
  const int exponent = scale_exponent(sides, radius, matrix.parameters.precision);
  Comparison<Real> comparison(sides, matrix.parameters.metric, exponent);
  const TieTolerance ties(sides, matrix.parameters.metric, matrix.parameters.precision,
                          matrix.parameters.ties);
  const auto scaled = static_cast<Real>(std::ldexp(ties.beyond_ties(radius, compare), exponent));
  comparison.threshold = matrix.parameters.metric == Metric::euclidean ? scaled * scaled : scaled;
  if (compare == Compare::at_most) comparison.threshold = just_above(comparison.threshold);
  return comparison;
}

template <class Real>
Comparison<Real> at_thresholds(Sides sides, Metric metric, const Thresholds& thresholds) {
  Comparison<Real> comparison(sides, metric, thresholds.exponent);
  comparison.threshold = static_cast<Real>(thresholds.values[0]);
  if (thresholds.values.size() == 1) return comparison;
  for (const double value : thresholds.values)
    comparison.by_column.push_back(static_cast<Real>(value));
  comparison.by_column.resize(thresholds.values.size() + Comparison<Real>::kPadding);
  return comparison;
}

template <class Real>
Criteria criteria_in(const Trajectories& vectors, const Matrix& matrix) {
  Criteria criteria;
  const std::vector<Sides> factors = vectors.factors();
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const double radius = matrix.radius_of(i);
    criteria.push_back(
        {vectors.thresholds.empty()
             ? at_radius<Real>(factors[i], matrix, radius, matrix.parameters.compare)
             : at_thresholds<Real>(factors[i], matrix.parameters.metric, vectors.thresholds[i]),
         i == 0 ? Effect::sets : Effect::must_pass});
    if (matrix.parameters.inner_radius > 0 || matrix.parameters.excludes_inner_radius)
      criteria.push_back({at_radius<Real>(factors[i], matrix, matrix.parameters.inner_radius,
                                          matrix.parameters.excludes_inner_radius ? Compare::at_most
                                                                                  : Compare::less),
                          Effect::must_fail});
  }
  return criteria;
}

}  // namespace

template <class Real>
Comparison<Real>::Comparison(Sides sides, Metric chosen, int scale)
    : planes(sides.rows.columns),
      plane_size(std::max(sides.rows.length(), sides.columns.length())),
      delays(sides.rows.delays),
      metric(chosen),
      exponent(scale) {
  const bool has_gaps = has_gap(sides.rows.samples);
  if (has_gaps || &sides.rows != &sides.columns) first_column = planes * plane_size;
  samples = large_vector<Real>(first_column + planes * plane_size + kPadding);
  // A product rounds as ldexp() does, and is much faster, but the factor may be beyond float64.
  const double factor = std::ldexp(1.0, exponent);
  const auto scaled = [&](double x) {
    return std::isnormal(factor) ? x * factor : std::ldexp(x, exponent);
  };
  const auto lay_out = [&](const Embedding& embedding, Index first, Real gap) {
    for (Index row = 0; row < embedding.length(); ++row) {
      for (Index plane = 0; plane < planes; ++plane) {
        const double sample = embedding.samples[row * planes + plane];
        samples[first + plane * plane_size + row] =
            std::isnan(sample) ? gap : static_cast<Real>(scaled(sample));
      }
    }
  };
  lay_out(sides.rows, 0, std::numeric_limits<Real>::infinity());
  if (first_column > 0)
    lay_out(sides.columns, first_column, -std::numeric_limits<Real>::infinity());
  for (Index plane = 0; plane < planes; ++plane) {
    for (Index k = 0; k < delays.dimension; ++k)
      offsets.push_back(plane * plane_size + k * delays.delay);
  }
}

template struct Comparison<float>;
template struct Comparison<double>;

int scale_exponent(Sides sides, double radius, Precision precision) {
  return precision == Precision::float32 ? exponent_in<float>(largest_sample(sides), radius)
                                         : exponent_in<double>(largest_sample(sides), radius);
}

TieTolerance::TieTolerance(Sides sides, Metric metric, Precision precision, Ties ties) {
  if (ties == Ties::exact) return;
  std::vector both{Levels(sides.rows.samples)};
  if (&sides.rows != &sides.columns) both.emplace_back(sides.columns.samples);
  const auto holds_for_both = [&](const auto& holds) { return std::ranges::all_of(both, holds); };
  // A spike must not blur the ties among all the other values.
  double size = 0;
  for (const Levels& levels : both)
    size = std::max(size, std::min(levels.magnitude(1), 16 * levels.magnitude(0.5)));
  const auto terms = static_cast<double>(sides.rows.columns * sides.rows.delays.dimension);
  double growth = metric == Metric::maximum ? 1 : terms;
  if (metric == Metric::euclidean) growth = std::sqrt(terms);
  const bool are_exact = holds_for_both(std::mem_fn(&Levels::are_whole));

  // Data without distinct levels has no ties to speak of, and keeps the plain arithmetic.
  const auto offer = [&](double unit, double arithmetic, double most_share) {
    if (!holds_for_both(
            [&](const Levels& levels) { return levels.are_apart_but_for(unit * size); }))
      return;
    const double error = are_exact ? 0 : unit * size * growth;
    coarsest_first_.push_back({error, (terms + 4) * arithmetic, error / most_share});
  };
  const double arithmetic = precision == Precision::float32 ? 0x1p-24 : 0x1p-53;
  if (precision == Precision::float32 || std::ranges::any_of(both, &Levels::are_float32))
    offer(0x1p-22, arithmetic, 0x1p-6);
  if (precision == Precision::float32) return;
  // Converting a unit leaves the rounding of larger numbers, but a large offset has no room for
  // that.
  offer(0x1p-44, arithmetic, 0x1p-30);
  offer(0x1p-51, arithmetic, 0x1p-6);
}

double TieTolerance::beyond_ties(double radius, Compare compare) const {
  for (const auto [error, share, least_radius] : coarsest_first_) {
    if (radius < least_radius || radius > std::numeric_limits<double>::max() / 2) continue;
    return radius + (compare == Compare::less ? -1 : 1) * (error + share * radius);
  }
  return radius;
}

Criteria make_criteria(const Trajectories& vectors, const Matrix& matrix) {
  return matrix.parameters.precision == Precision::float32 ? criteria_in<float>(vectors, matrix)
                                                           : criteria_in<double>(vectors, matrix);
}

void note_rounding(const Problem& problem, const Context& context) {
  const auto& [vectors, matrix] = problem;
  constexpr double kTolerableShareOfRadius = 0.01;
  const std::vector<Sides> factors = vectors.factors();
  for (std::size_t i = 0; i < factors.size() && matrix.parameters.precision == Precision::float32;
       ++i) {
    const double radius = matrix.radius_of(i);
    scale_exponent(factors[i], radius,
                   matrix.parameters.precision);  // a refusal goes before the note
    const double largest = largest_sample(factors[i]);
    const double spacing = largest * std::numeric_limits<float>::epsilon();
    if (radius == 0 || spacing <= kTolerableShareOfRadius * radius) continue;
    context.note(
        "float32 resolves values near {:.3g} only to {:.2g}, against a radius of {:.3g}; "
        "--precision 64 may give another answer",
        largest, spacing, radius);
  }
}

}  // namespace quadrat::rqa
