#include "core/rqa/windows.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/lines.hpp"
#include "core/rqa/measures.hpp"

namespace quadrat::rqa {
namespace {

/// Returns nothing for a window with too few whole vectors to find its radius.
Record measure_window(Trajectories part, Matrix matrix, Context& context) {
  const Parameters& parameters = matrix.parameters;
  matrix.vectors = matrix.second_vectors = part.first.vectors();
  Record row = Record::object();
  if (!parameters.radius) {
    for (const Sides& sides : part.factors()) {
      if (sides.rows.count_whole() < parameters.neighbours.value_or(1) ||
          sides.columns.count_whole() == 0)
        return row;
    }
    fit_thresholds(part, parameters, context);
    row["radius"] = part.thresholds[0].radius;
    if (matrix.pairing == Pairing::joint) row["joint_radius"] = part.thresholds[1].radius;
  }
  const Lines lines = detect_lines(part, matrix, {}, context).close(parameters);
  row.update(measures(lines, matrix.shape(), counted_cells(matrix.shape(), parameters, &part),
                      parameters));
  return row;
}

template <class Number>
std::vector<Number>& column(Arrays& windows, const std::string& name) {
  return std::get<std::vector<Number>>(windows.at(name).values);
}

}  // namespace

Record blank_window(const Matrix& matrix) {
  Record row = {{"start", 0}};
  row.update(measures({}, {}, 0, matrix.parameters));
  if (matrix.parameters.radius) return row;
  row["radius"] = kMissingValue;
  if (matrix.pairing == Pairing::joint) row["joint_radius"] = kMissingValue;
  return row;
}

Index window_count(const Matrix& matrix) {
  const Index side = std::min(matrix.shape().rows, matrix.shape().columns);
  return (side - matrix.parameters.window.value_or(side)) / matrix.parameters.step.value_or(1) + 1;
}

Arrays measure_windows(const Problem& problem, Shard shard, Context& context) {
  const Matrix& matrix = problem.matrix;
  const Range numbers = part_of({0, window_count(matrix)}, shard.index, shard.count);
  const Record blank = blank_window(matrix);
  Arrays windows;
  for (const auto& [name, value] : blank.items()) {
    windows[name] = value.is_number_integer() ? as_vector(std::vector<Index>(numbers.size()))
                                              : as_vector(std::vector<double>(numbers.size()));
  }

  // Threads take a window each, if there are enough.
  Device device = context.device;
  const bool is_shared = device.kind == Device::Kind::cpu && numbers.size() >= device.threads;
  const int workers = is_shared ? std::exchange(device.threads, 1) : 1;
  context.phases.enter("compute");
  Progress progress(context, numbers.size());
  std::atomic<Index> computed = 0;
  std::atomic<Index> cells = 0;
  for_each_item(numbers.size(), workers, [&](int, Index place) {
    const Index start = (numbers.begin + place) * matrix.parameters.step.value_or(1);
    Context own = Context::on(device);
    Record row = blank;
    row["start"] = start;
    row.update(measure_window(
        problem.vectors.slice({start, start + matrix.parameters.window.value_or(1)}), matrix, own));
    for (const auto& [name, value] : row.items()) {
      if (value.is_number_integer()) {
        value.get_to(column<Index>(windows, name)[place]);
      } else {
        value.get_to(column<double>(windows, name)[place]);
      }
    }
    computed += own.cells_computed;
    cells += own.cells;
    progress.advance(1);
  });
  context.count_cells(computed, cells);
  return windows;
}

Record summarise_windows(const Matrix& matrix, const Timelines& times, Arrays& windows) {
  const WindowStarts row_of(matrix, times);
  for (Index number = 0; Index& start : column<Index>(windows, "start"))
    start = static_cast<Index>(std::ceil(row_of(number++)));

  const auto mean = [](const auto& values) {
    double sum = 0;
    double count = 0;
    for (const auto x : values) {
      if (std::isnan(x)) continue;
      sum += static_cast<double>(x);
      ++count;
    }
    return count > 0 ? sum / count : kMissingValue;
  };
  Record summary = {{"window_count", windows.at("start").shape[0]}};
  const Record blank = blank_window(matrix);
  for (const auto& [name, value] : blank.items())
    summary[name] = value.is_number_integer() ? mean(column<Index>(windows, name))
                                              : mean(column<double>(windows, name));
  summary.erase("start");
  summary["vectors"] = matrix.parameters.window.value_or(0);
  return summary;
}

WindowStarts::WindowStarts(const Matrix& matrix, const Timelines& times)
    : time(times.first.empty() && matrix.pairing == Pairing::joint ? times.second : times.first),
      step_(matrix.parameters.step.value_or(1)) {
  const Delays delays{matrix.parameters.dimension, matrix.parameters.delay};
  Index added = 0;
  for (const Timeline::Jump jump : time.jumps) {
    const Index rows = rows_of_jump(jump, delays.rows_at_step_back());
    places_.push_back({jump.row + added, jump.row + added + rows});
    added += rows;
  }
}

double WindowStarts::operator()(Index number) const {
  const Index place = number * step_;
  const Index jump =
      std::ranges::upper_bound(places_, place, {}, &Range::begin) - places_.begin() - 1;
  if (jump < 0) return static_cast<double>(place);
  const Range added = places_[jump];
  return static_cast<double>(time.jumps[jump].row) +
         static_cast<double>(place - added.end) /
             static_cast<double>(place < added.end ? added.size() + 1 : 1);
}

}  // namespace quadrat::rqa
