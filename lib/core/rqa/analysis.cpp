#include "core/rqa/analysis.hpp"

#include "core/rqa/designs/designs.hpp"
#include "core/rqa/designs/flavours.hpp"
#include "core/rqa/lines.hpp"
#include "core/rqa/windows.hpp"

namespace quadrat::rqa {
namespace {

/// A suggested dimension or delay is not known yet, and counts as 1.
Cost cost_of(Shape shape, Index factors, Index columns, const Parameters& parameters) {
  double cells = static_cast<double>(shape.rows) * static_cast<double>(shape.columns);
  if (const Index window = parameters.window.value_or(0); window > 0) {
    const Index count =
        (std::min(shape.rows, shape.columns) - window) / parameters.step.value_or(window) + 1;
    // Setting a window up takes about as long as 100,000 cells.
    cells = static_cast<double>(std::max<Index>(count, 0)) *
            (1e5 + static_cast<double>(window * window));
  }
  // Only half of a symmetric matrix is visited.
  cells *= shape.is_symmetric ? 0.5 : 1;
  const auto terms =
      static_cast<double>(factors * columns * std::max<Index>(parameters.dimension, 1));
  const double plain = cells * (1e-8 + 4e-9 * terms);
  const bool is_tuned = parameters.design == Design::tuned;
  // The published designs hold whole tiles, of a byte for each cell.
  return {is_tuned ? cells * (5e-10 + 2e-11 * terms) : plain, plain,
          (is_tuned ? 1e8 : 2e9) +
              static_cast<double>((100 + 30 * columns) * (shape.rows + shape.columns))};
}

}  // namespace

Result analyse(const Data& data, const Parameters& parameters, Context& context) {
  const CancellationScope scope(&context.stop);
  const Timeline second_time = data.cross.value_or(data.joint.value_or(TableView())).time;
  return analyse(Problem(embed(data, parameters, context), parameters, context),
                 {data.series.time, second_time}, context);
}

Result analyse(const Problem& problem, const Timelines& times, Context& context) {
  const Parameters& parameters = problem.matrix.parameters;
  if (!designs::flavours_of(parameters).empty() || parameters.design != Design::tuned)
    return context.on_device(0, [&] { return designs::analyse(problem, context); });
  return finish(compute(problem, {}, context), times, context);
}

PartialResult compute(const Problem& problem, Shard shard, Context& context) {
  const Matrix& matrix = problem.matrix;
  if (const Index window = matrix.parameters.window.value_or(0); window > 0) {
    // A device is set up for each window, so each must repay that.
    const Cost each = cost_of({window, window, matrix.shape().is_symmetric}, 1, matrix.columns,
                              matrix.parameters);
    return context.on_device(each.seconds, [&] {
      return PartialResult{.matrix = matrix, .windows = measure_windows(problem, shard, context)};
    });
  }
  return context.on_device(estimate(matrix).seconds / static_cast<double>(shard.count), [&] {
    return PartialResult{matrix, detect_lines(problem.vectors, matrix, shard, context),
                         counted_cells(matrix.shape(), matrix.parameters, &problem.vectors)};
  });
}

Cost estimate(DataSize size, const Parameters& parameters) {
  const bool is_cross = size.second_rows > 0 && !size.is_joint;
  const Index reach =
      Delays{std::max<Index>(parameters.dimension, 1), std::max<Index>(parameters.delay, 1)}
          .reach();
  const Shape shape{std::max<Index>(size.rows - reach, 0),
                    std::max<Index>((is_cross ? size.second_rows : size.rows) - reach, 0),
                    !is_cross && !parameters.neighbours};
  return cost_of(shape, size.is_joint ? 2 : 1, size.columns, parameters);
}

Cost estimate(const Matrix& matrix) {
  return cost_of(matrix.shape(), matrix.pairing == Pairing::joint ? 2 : 1, matrix.columns,
                 matrix.parameters);
}

}  // namespace quadrat::rqa
