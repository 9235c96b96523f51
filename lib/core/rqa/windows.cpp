#include "core/rqa/windows.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/rqa/bootstrap.hpp"
#include "core/rqa/measurement.hpp"

namespace quadrat::rqa {
namespace {

template <class Number>
std::vector<Number>& column(Arrays& windows, const std::string& name) {
  return std::get<std::vector<Number>>(windows.at(name).values);
}

}  // namespace

Record blank_window(const Matrix& matrix) {
  Record row = {{"start", 0}};
  row.update(blank_measures(matrix.parameters));
  row.update(blank_bounds(matrix.parameters));
  if (matrix.parameters.radius) return row;
  row["radius"] = kMissingValue;
  if (matrix.pairing == Pairing::joint) row["joint_radius"] = kMissingValue;
  return row;
}

Index window_count(const Matrix& matrix) {
  const Index side = std::min(matrix.shape().rows, matrix.shape().columns);
  return (side - matrix.parameters.window.value_or(side)) / matrix.parameters.step.value_or(1) + 1;
}

Arrays measure_windows(const Trajectories& vectors, const Matrix& matrix, Shard shard,
                       Context& context) {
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
    const Range kept{start, start + matrix.parameters.window.value_or(1)};
    row.update(measure_afresh(vectors.slice(kept), matrix, start, own).measures);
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

  Record summary = {{"window_count", windows.at("start").shape[0]}};
  const Record bounds = blank_bounds(matrix.parameters);
  const Record blank = blank_window(matrix);
  for (const auto& entry : blank.items()) {
    // The mean of the windows' bounds would be no bound of their mean.
    if (entry.key() != "start" && !bounds.contains(entry.key()))
      summary[entry.key()] = mean_of_defined(as_reals(windows.at(entry.key())));
  }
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
