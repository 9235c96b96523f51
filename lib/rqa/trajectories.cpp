#include "rqa/trajectories.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "io/sha256.hpp"

namespace quadrat::rqa {
namespace {

Index count_skipped(const Embedding& embedding) {
  return embedding.vectors() - embedding.count_whole();
}

template <class Value>
bool agrees(const std::optional<Value>& given, const std::optional<Value>& fixed) {
  return !given || given == fixed;
}

void check(const Trajectories& vectors, const Neighbourhood& given) {
  if (given.joint_radius && vectors.pairing != Pairing::joint)
    throw InputError("--joint-radius needs --joint; leave it out");
  if (!vectors.fitted.is_share()) {
    if (given.radius.has_value() == given.radius_fraction.has_value())
      throw InputError("give either --radius or --radius-fraction, or else --rate or --neighbours");
  } else if (given.radius || given.radius_fraction || given.joint_radius || given.inner_radius) {
    throw InputError("give either a radius, or --rate or --neighbours");
  } else if (!agrees(given.metric, vectors.fitted.metric) ||
             !agrees(given.compare, vectors.fitted.compare) ||
             !agrees(given.precision, vectors.fitted.precision)) {
    throw InputError(
        "the radii were chosen for another metric, precision or comparison; give those to embed");
  }
}

}  // namespace

std::string digest_of(const Embedding& embedding) {
  Sha256 hash;
  hash.add(std::as_bytes(std::span(embedding.samples)));
  return hash.finish();
}

std::vector<Sides> Trajectories::factors() const {
  if (pairing == Pairing::joint) return {{first, first}, {second, second}};
  return {{first, pairing == Pairing::cross ? second : first}};
}

Trajectories Trajectories::slice(Range vectors) const {
  Trajectories part{first.slice(vectors),
                    pairing,
                    pairing == Pairing::none ? Embedding() : second.slice(vectors),
                    {},
                    fitted,
                    is_transposed};
  for (const auto& [values, exponent, radius] : thresholds) {
    const Range kept = values.size() == 1 ? Range{0, 1} : vectors;
    part.thresholds.push_back(
        {{values.begin() + kept.begin, values.begin() + kept.end}, exponent, radius});
  }
  return part;
}

Trajectories paired(Embedding first, Pairing pairing, Embedding second, const std::string& name) {
  if (pairing == Pairing::cross && second.columns != first.columns) {
    throw InputError(
        "{}: has {} columns, and the first series {}; choose as many with --cross-column", name,
        second.columns, first.columns);
  }
  if (pairing == Pairing::joint && second.length() != first.length()) {
    throw InputError(
        "{}: has {} rows, and the first series {}; choose as many with --joint-rows or --rows",
        name, second.length(), first.length());
  }
  return {std::move(first), pairing, std::move(second)};
}

Trajectories transposed(Trajectories vectors) {
  if (vectors.pairing != Pairing::cross || std::exchange(vectors.is_transposed, true))
    return vectors;
  if (vectors.fitted.neighbours && !vectors.thresholds.empty())
    throw InputError(
        "the radii were chosen for the other series' neighbours; give --convention to embed too");
  std::swap(vectors.first, vectors.second);
  return vectors;
}

MatrixParameters matrix_parameters(const Trajectories& vectors,
                                   const Neighbourhood& neighbourhood) {
  check(vectors, neighbourhood);
  const Neighbourhood& chosen = vectors.fitted.is_share() ? vectors.fitted : neighbourhood;
  MatrixParameters matrix{
      .series = digest_of(vectors.first),
      .delays = vectors.first.delays,
      .vectors = vectors.first.vectors(),
      .metric = chosen.metric.value_or(Metric::euclidean),
      .precision = chosen.precision.value_or(Precision::float64),
      .compare = chosen.compare.value_or(Compare::less),
      .inner_radius = chosen.inner_radius.value_or(0),
      .rate = chosen.rate.value_or(-1),
      .neighbours = chosen.neighbours.value_or(0),
      .columns = vectors.first.columns,
      .skipped = count_skipped(vectors.first),
      .pairing = vectors.pairing,
      .ties = chosen.ties,
      .excludes_inner_radius = chosen.excludes_inner_radius && chosen.inner_radius,
      .is_transposed = vectors.is_transposed,
      .has_radius_per_window = vectors.fitted.is_share() && vectors.thresholds.empty()};
  const auto radius_of = [&](std::size_t factor) {
    if (!vectors.thresholds.empty()) return vectors.thresholds[factor].radius;
    if (!chosen.radius_fraction) return chosen.radius.value_or(0);
    const Sides sides = vectors.factors()[factor];
    const double radius =
        *chosen.radius_fraction * diameter(sides.rows, sides.columns, matrix.metric);
    if (!std::isfinite(radius))
      throw InputError("--radius-fraction gives a radius beyond float64; give --radius");
    return radius;
  };
  matrix.radius = radius_of(0);
  if (matrix.inner_radius > matrix.radius)
    throw InputError("--inner-radius {} is more than the radius, {}; lower it", matrix.inner_radius,
                     matrix.radius);
  if (vectors.pairing == Pairing::none) return matrix;

  matrix.second_series = digest_of(vectors.second);
  matrix.second_vectors = vectors.second.vectors();
  matrix.skipped += count_skipped(vectors.second);
  if (vectors.pairing == Pairing::joint)
    matrix.joint_radius = chosen.joint_radius.value_or(radius_of(1));
  return matrix;
}

Index counted_cells(Shape shape, const LineParameters& lines, const Trajectories* vectors) {
  std::vector<bool> rows(shape.rows, true);
  std::vector<bool> columns(shape.columns, true);
  const auto restrict_to = [](std::vector<bool>& kept, const Embedding& embedding) {
    const std::vector<bool> whole = embedding.whole_vectors();
    for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = kept[i] && whole[i];
  };
  for (const Sides& sides : vectors == nullptr ? std::vector<Sides>() : vectors->factors()) {
    restrict_to(rows, sides.rows);
    restrict_to(columns, sides.columns);
  }
  const Index window = lines.rr == RateRule::outside ? std::min(lines.theiler, kMostVectors) : 0;
  const auto counts = [&](Index column) {
    return column >= 0 && column < shape.columns && columns[column] ? 1 : 0;
  };
  // The columns that count outside the window, as it slides along the rows.
  Index outside = 0;
  for (Index column = std::max<Index>(window - 1, 0); column < shape.columns; ++column)
    outside += counts(column);
  Index cells = 0;
  for (Index row = 0; row < shape.rows; ++row) {
    if (window > 0) outside += counts(row - window) - counts(row + window - 1);
    if (rows[row]) cells += outside;
  }
  return cells;
}

}  // namespace quadrat::rqa
