#include "rqa/windows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/progress.hpp"
#include "base/threads.hpp"
#include "io/shards.hpp"
#include "rqa/analysis.hpp"
#include "rqa/measures.hpp"
#include "rqa/stored_parameters.hpp"

namespace quadrat::rqa {
namespace {

/// Of a matrix without any line: the names in their order, and which are whole numbers.
Record blank_row(const LineParameters& parameters) {
  Record row = {{"start", 0}};
  row.update(measures({}, {}, 0, parameters));
  return row;
}

Record measure_window(const Trajectories& vectors, MatrixParameters matrix,
                      const LineParameters& parameters, Range window, const Execution& execution) {
  const Trajectories part = vectors.slice(window);
  matrix.vectors = matrix.second_vectors = window.size();
  Phases unused;
  const Lines lines =
      detect_lines(part, matrix, {}, parameters, execution, unused).close(parameters);
  Record row = {{"start", window.begin}};
  row.update(measures(lines, matrix.shape(), counted_cells(matrix.shape(), parameters, &part),
                      parameters));
  return row;
}

template <class Number>
std::vector<Number>& column(Document& document, const std::string& name) {
  return std::get<std::vector<Number>>(document.arrays.at(name).values);
}

Record rows_of(const Document& result) {
  const Record blank = blank_row(to_line_parameters(result.parameters));
  Record rows = Record::array();
  for (std::size_t i = 0; i < result.values_of<Index>("start").size(); ++i) {
    Record& row = rows.emplace_back(blank);
    for (const auto& [name, value] : blank.items())
      row[name] = value.is_number_integer() ? Record(result.values_of<Index>(name)[i])
                                            : Record(result.values_of<double>(name)[i]);
  }
  return rows;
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
  const Range numbers = part_of({0, (side - size) / step + 1}, shard.index, shard.count);
  parameters.image = 0;

  Document document;
  document.kind = kWindowShardKind;
  document.parameters = describe(matrix);
  document.parameters.update(describe(parameters, true));
  document.parameters.update({{"window", size}, {"step", step}});
  set_shard(document, shard);
  document.summary["window_count"] = numbers.size();
  const Record blank = blank_row(parameters);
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
    const Record row = measure_window(vectors, matrix, parameters, {start, start + size}, each);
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
    const Record blank = blank_row(to_line_parameters(next.parameters));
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

Document windows_document(Document whole) {
  whole.kind = kWindowsKind;
  whole.parameters = without_shard(std::move(whole.parameters));
  whole.summary = {{"window_count", std::ssize(whole.values_of<Index>("start"))}};
  const Record blank = blank_row(to_line_parameters(whole.parameters));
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

Presentation present_windows(const Document& result) {
  return {{{"windows", rows_of(result)}},
          [](const Document& same) { return render_csv(rows_of(same)); }};
}

}  // namespace quadrat::rqa
