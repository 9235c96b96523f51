#include "core/rqa/result.hpp"

#include <cmath>

#include "core/rqa/measures.hpp"
#include "core/rqa/windows.hpp"

namespace quadrat::rqa {
namespace {

/// Ties can keep a rate or a number of neighbours from being met.
void note_ties(const Matrix& matrix, Index points, const Context& context) {
  const Parameters& parameters = matrix.parameters;
  if (matrix.pairing == Pairing::joint || matrix.skipped > 0 || !parameters.needs_fitting()) return;
  const Shape shape = matrix.shape();
  const double wanted = static_cast<double>(shape.columns) *
                        (static_cast<double>(parameters.neighbours.value_or(0)) +
                         parameters.rate.value_or(0) * static_cast<double>(shape.rows));
  constexpr double kTolerance = 0.05;
  if (std::abs(static_cast<double>(points) - wanted) <= kTolerance * wanted + 2) return;
  context.note(
      "{} cells recur, not {:.0f}, since many distances are equal; --compare decides on those",
      points, wanted);
}

void note_surprises(const Matrix& matrix, const Record& summary, const Context& context) {
  const double points = summary.at("recurrence_points");
  const Index vectors = summary.at("vectors");
  const bool has_main_diagonal =
      matrix.pairing != Pairing::cross && matrix.parameters.inner_radius == 0;
  const bool has_no_radius =
      matrix.parameters.radius == 0 ||
      (matrix.pairing == Pairing::joint && matrix.parameters.joint_radius == 0) ||
      summary.value("radius", 1.0) == 0;
  if (points == 0 && has_no_radius && matrix.parameters.compare == Compare::less) {
    context.note(
        "nothing recurs, since no distance is less than a radius of 0; give --compare at-most to "
        "count equal vectors");
  } else if (points <= static_cast<double>(
                           has_main_diagonal ? std::max<Index>(vectors - matrix.skipped, 0) : 0)) {
    context.note(
        "no two vectors recur, so the measures of lines say nothing; raise the radius, or give "
        "--rate 0.05");
  } else if (summary.at("RR") == 1) {
    context.note(
        "all vectors recur with each other, so the measures say nothing; lower the radius, or give "
        "--rate 0.05");
  }
}

}  // namespace

void PartialResult::merge(const PartialResult& next) {
  if (!matrix.parameters.window) lines.join(next.lines);
  for (const auto& [name, more] : next.windows) {
    Array& all = windows.at(name);
    std::visit(
        [&]<class Values>(const Values& values) {
          std::ranges::copy(values, std::back_inserter(std::get<Values>(all.values)));
        },
        more.values);
    all.shape[0] += more.shape[0];
  }
}

Result finish(PartialResult whole, const Timelines& times, const Context& context) {
  const Matrix& matrix = whole.matrix;
  Result result{matrix.describe()};
  if (matrix.parameters.window) {
    result.arrays = std::move(whole.windows);
    result.summary = summarise_windows(matrix, times, result.arrays);
  } else {
    if (matrix.skipped > 0) result.parameters["cells"] = whole.cells;
    result.lines = std::move(whole.lines).close(matrix.parameters);
    result.summary = measures(result.lines, matrix.shape(), whole.cells, matrix.parameters);
    result.diagonal_rates = diagonal_rates(result.lines, matrix.shape());
    note_ties(matrix, result.lines.points, context);
  }
  note_surprises(matrix, result.summary, context);
  return result;
}

}  // namespace quadrat::rqa
