#include "rqa/windows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/numbers.hpp"
#include "base/progress.hpp"
#include "base/threads.hpp"
#include "io/resampling.hpp"
#include "io/shards.hpp"
#include "rqa/analysis.hpp"
#include "rqa/files.hpp"
#include "rqa/fitting.hpp"
#include "rqa/measures.hpp"
#include "rqa/stored_parameters.hpp"

namespace quadrat::rqa {
namespace {

/// Returns the row of a window in which nothing can be measured. It has the names in their order,
/// and shows which are whole numbers.
Record blank_row(const Record& stored) {
  Record row = {{"start", 0}};
  row.update(measures({}, {}, 0, to_line_parameters(stored)));
  if (stored.contains("radius")) return row;
  row["radius"] = kMissingValue;
  if (stored.contains("joint")) row["joint_radius"] = kMissingValue;
  return row;
}

/// Returns nothing for a window with too few whole vectors to find its radius.
Record measure_window(Trajectories part, MatrixParameters matrix, const LineParameters& parameters,
                      const Execution& execution) {
  matrix.vectors = matrix.second_vectors = part.first.vectors();
  Record row = Record::object();
  if (matrix.has_radius_per_window) {
    for (const Sides& sides : part.factors()) {
      if (sides.rows.count_whole() < std::max<Index>(matrix.neighbours, 1) ||
          sides.columns.count_whole() == 0)
        return row;
    }
    fit_thresholds(part, Neighbourhood(part.fitted), execution.device.threads);
    row["radius"] = part.thresholds[0].radius;
    if (matrix.pairing == Pairing::joint) row["joint_radius"] = part.thresholds[1].radius;
  }
  Phases unused;
  const Lines lines =
      detect_lines(part, matrix, {}, parameters, execution, unused).close(parameters);
  row.update(measures(lines, matrix.shape(), counted_cells(matrix.shape(), parameters, &part),
                      parameters));
  return row;
}

/// Tells where the windows start among the rows of the file. One that starts within a jump in time
/// lies between two rows.
class WindowStarts {
 public:
  WindowStarts(const Record& stored, const Timelines& times)
      : time(times.first.empty() && stored.contains("joint") ? times.second : times.first),
        step_(stored.at("step")) {
    Index added = 0;
    for (const Timeline::Jump jump : time.jumps) {
      const Index rows = rows_of_jump(jump, to_delays(stored).rows_at_step_back());
      places_.push_back({jump.row + added, jump.row + added + rows});
      added += rows;
    }
  }

  double operator()(Index number) const {
    const Index place = number * step_;
    const Index jump =
        std::ranges::upper_bound(places_, place, {}, &Range::begin) - places_.begin() - 1;
    if (jump < 0) return static_cast<double>(place);
    const Range added = places_[jump];
    return static_cast<double>(time.jumps[jump].row) +
           static_cast<double>(place - added.end) /
               static_cast<double>(place < added.end ? added.size() + 1 : 1);
  }

  const Timeline& time;

 private:
  Index step_;
  /// These are the places of the rows that were put into each jump.
  std::vector<Range> places_;
};

template <class Number>
std::vector<Number>& column(Document& document, const std::string& name) {
  return std::get<std::vector<Number>>(document.arrays.at(name).values);
}

}  // namespace

Document analyse_windows(const Trajectories& vectors, const MatrixParameters& matrix,
                         LineParameters parameters, const Windows& windows, Shard shard,
                         const Execution& execution, Phases& phases) {
  const Index side = std::min(matrix.shape().rows, matrix.shape().columns);
  const Index size = windows.size.value_or(side);
  const Index step = windows.step.value_or(size);
  if (size > side)
    throw InputError("--window {}: there are only {} vectors; give a smaller one", size, side);
  if (matrix.neighbours > size && matrix.has_radius_per_window)
    throw InputError("--neighbours {}: a window has only {} vectors; give fewer", matrix.neighbours,
                     size);
  const Range numbers = part_of({0, (side - size) / step + 1}, shard.index, shard.count);
  parameters.image = 0;

  Document document;
  document.kind = kWindowShardKind;
  document.parameters = describe(matrix);
  document.parameters.update(describe(parameters, true));
  document.parameters.update({{"window", size}, {"step", step}});
  set_shard(document, shard);
  document.summary["window_count"] = numbers.size();
  const Record blank = blank_row(document.parameters);
  for (const auto& [name, value] : blank.items()) {
    document.arrays[name] = value.is_number_integer()
                                ? as_vector(std::vector<Index>(numbers.size()))
                                : as_vector(std::vector<double>(numbers.size()));
  }

  // Threads take a window each, if there are enough.
  const bool is_shared =
      execution.device.kind == Device::Kind::cpu && numbers.size() >= execution.device.threads;
  Execution each = execution;
  if (is_shared) each.device.threads = 1;
  phases.enter("compute");
  Progress progress(numbers.size());
  const auto measure = [&](int, Index place) {
    const Index start = (numbers.begin + place) * step;
    Record row = blank;
    row["start"] = start;
    row.update(measure_window(vectors.slice({start, start + size}), matrix, parameters, each));
    for (const auto& [name, value] : row.items()) {
      if (value.is_number_integer()) {
        value.get_to(column<Index>(document, name)[place]);
      } else {
        value.get_to(column<double>(document, name)[place]);
      }
    }
    progress.advance(1);
  };
  for_each_item(numbers.size(), is_shared ? execution.device.threads : 1, measure);
  return document;
}

void join_windows(Document& whole, const Document& next, const std::string& path) {
  decoding(path, [&] {
    whole.parameters = next.parameters;
    const Record blank = blank_row(next.parameters);
    const auto append = [&]<class Number>(const std::string& name, Number) {
      next.require<Number>(name, {next.summary.at("window_count")});
      whole.arrays.try_emplace(name, as_vector(std::vector<Number>()));
      std::ranges::copy(next.values_of<Number>(name),
                        std::back_inserter(column<Number>(whole, name)));
      whole.arrays[name].shape = {std::ssize(column<Number>(whole, name))};
    };
    for (const auto& [name, value] : blank.items())
      value.is_number_integer() ? append(name, Index()) : append(name, 0.0);
  });
}

Document windows_document(Document whole, const Timelines& times) {
  const WindowStarts row_of(whole.parameters, times);
  for (Index number = 0; Index& start : column<Index>(whole, "start"))
    start = static_cast<Index>(std::ceil(row_of(number++)));
  whole.kind = kWindowsKind;
  whole.parameters = without_shard(std::move(whole.parameters));
  whole.summary = {{"window_count", std::ssize(whole.values_of<Index>("start"))}};
  const Record blank = blank_row(whole.parameters);
  for (const auto& [name, value] : blank.items()) {
    double sum = 0;
    double count = 0;
    const auto add = [&](const auto& values) {
      for (const auto x : values) {
        if (std::isnan(x)) continue;
        sum += static_cast<double>(x);
        ++count;
      }
    };
    value.is_number_integer() ? add(whole.values_of<Index>(name))
                              : add(whole.values_of<double>(name));
    whole.summary[name] = count > 0 ? sum / count : std::numeric_limits<double>::quiet_NaN();
  }
  whole.summary.erase("start");
  whole.summary["vectors"] = whole.parameters.at("window");
  return whole;
}

Presentation present_windows(const Document& result, const Timelines& times) {
  note_trivial_matrix(to_matrix(result.parameters), result.summary.at("recurrence_points"),
                      result.summary.at("RR"), result.parameters.at("window"));
  Listing windows{"windows", result.summary.at("window_count")};
  const Record blank = blank_row(result.parameters);
  for (const auto& entry : blank.items()) windows.add(result, entry.key());
  const WindowStarts starts(result.parameters, times);
  windows.add_time("time", starts.time, starts);
  return {Record::object(), {windows}, windows};
}

}  // namespace quadrat::rqa
