#include "core/rqa/analysis.hpp"

#include "core/rqa/bootstrap.hpp"
#include "core/rqa/designs/designs.hpp"
#include "core/rqa/designs/flavours.hpp"
#include "core/rqa/lines.hpp"
#include "core/rqa/measurement.hpp"
#include "core/rqa/significance.hpp"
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

/// Adds the network and the surrogates to the cost of the lines.
Cost whole_cost_of(Shape shape, Index factors, Index columns, const Parameters& parameters) {
  Cost cost = cost_of(shape, factors, columns, parameters);
  if (parameters.network) {
    // At a rate of 5%, each edge compares about a fifth of two rows.
    const auto nodes = static_cast<double>(parameters.window.value_or(shape.rows));
    cost.seconds *= 2 + nodes / 1e4;
    cost.reference_seconds *= 1 + nodes / 20;
    cost.bytes += nodes * nodes / 8;
  }
  const auto surrogates = static_cast<double>(parameters.surrogates.value_or(0));
  const double making = 2e-6 * static_cast<double>(shape.columns * columns);
  cost.seconds += surrogates * (cost.seconds + making);
  cost.reference_seconds += surrogates * (cost.reference_seconds + making);
  return cost;
}

/// Returns the time for the lines of the whole matrix or, if there are windows, of one of them.
double seconds_of_one_matrix(const Matrix& matrix) {
  Shape shape = matrix.shape();
  if (matrix.parameters.window) shape.rows = shape.columns = *matrix.parameters.window;
  return cost_of(shape, matrix.pairing == Pairing::joint ? 2 : 1, matrix.columns, matrix.parameters)
      .seconds;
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
  // This comes first, since it refuses a series that has no such surrogates.
  std::optional<SurrogateTest> test;
  if (parameters.surrogates) test.emplace(problem, context);
  Result result = finish(compute(problem, {}, context), times, context);
  if (!parameters.window) {
    const Measurement further = further_measures(problem.vectors, problem.matrix, context);
    result.summary.update(further.measures);
    result.summary.update(confidence_bounds(result.lines, problem.matrix, 0, context.threads()));
    result.arrays = further.arrays;
  }
  if (test) {
    // A device is set up for each matrix, so a GPU pays only if each is large enough.
    constexpr double kMinSecondsForGpu = 0.1;
    const double each = seconds_of_one_matrix(problem.matrix);
    context.on_device(each < kMinSecondsForGpu ? each : estimate(problem.matrix).seconds,
                      [&] { test->add_significance(result, context); });
  }
  return result;
}

PartialResult compute(const Problem& problem, Shard shard, Context& context) {
  const Matrix& matrix = problem.matrix;
  if (matrix.parameters.window) {
    // A device is set up for each window, so each must repay that.
    return context.on_device(seconds_of_one_matrix(matrix), [&] {
      return PartialResult{.matrix = matrix,
                           .windows = measure_windows(problem.vectors, matrix, shard, context)};
    });
  }
  return context.on_device(seconds_of_one_matrix(matrix) / static_cast<double>(shard.count), [&] {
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
  return whole_cost_of(shape, size.is_joint ? 2 : 1, size.columns, parameters);
}

Cost estimate(const Matrix& matrix) {
  return whole_cost_of(matrix.shape(), matrix.pairing == Pairing::joint ? 2 : 1, matrix.columns,
                       matrix.parameters);
}

}  // namespace quadrat::rqa
