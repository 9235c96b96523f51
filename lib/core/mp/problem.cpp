#include "core/mp/problem.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/series/columns.hpp"
#include "core/series/rounding.hpp"
#include "core/series/window_length.hpp"

namespace quadrat::mp {
namespace {

void check_combination(const Parameters& given, const Data& data) {
  const bool has_channels = data.series.columns > 1;
  const auto refuse = [](bool holds, std::string_view message) {
    if (holds) throw InputError("{}", message);
  };
  refuse(given.exclusion && data.against,
         "--exclusion is for a self-join; leave it out with --against");
  refuse(given.training && data.against,
         "--training needs the past of each window; leave it out with --against");
  refuse(given.standardise && !given.raw,
         "--standardise changes nothing once each window is z-normalised; give it with --raw");
  refuse(given.power != 2 && !given.raw, "--power is for raw distances; give it with --raw");
  refuse(given.window_step && !given.max_window, "--window-step needs --max-window");
  refuse(given.max_window && (has_channels || given.neighbours > 1 || given.training ||
                              given.fraction < 1 || given.power != 2),
         "--max-window takes one column and one neighbour, and no --power, --training or "
         "--fraction; choose a window first");
  refuse(!has_channels && (!given.include.empty() || given.largest_first),
         "--include and --largest-first need several columns; name them with --column");
  refuse(given.design != Design::tuned &&
             (has_channels || given.raw || given.neighbours > 1 || given.max_window),
         "the thesis's kernels find one z-normalised neighbour in one column; leave out --design");
  if (data.series.columns > kMaxChannels) {
    throw InputError(
        "{}: has {} columns, and the matrix profile takes at most {}; choose some with --column",
        data.series.name, data.series.columns, kMaxChannels);
  }
}

void require_windows(const TableView& series, const Parameters& parameters) {
  const Index longest = parameters.max_window.value_or(parameters.window);
  if (longest > series.rows) {
    throw InputError("{}: has {} values, fewer than a window of {}; lower --{}window", series.name,
                     series.rows, longest, parameters.max_window ? "max-" : "");
  }
  if (series.rows > kMaxWindows) {
    throw InputError(
        "{}: has {} values, and the matrix profile takes at most {}; choose fewer with --rows",
        series.name, series.rows, kMaxWindows);
  }
}

Index step_of(const Parameters& parameters) {
  constexpr Index kDefaultLengths = 32;
  const Index spread = parameters.max_window.value_or(parameters.window) - parameters.window;
  return parameters.window_step.value_or(std::max<Index>(spread, 0) / kDefaultLengths + 1);
}

Parameters resolved(const Data& data, Parameters parameters, const Context& context) {
  checked(parameters);
  check_combination(parameters, data);
  check_finishing(parameters, data.series.columns, !data.against);
  if (parameters.window == kKeyword) {
    parameters.window = suggest_window(data.series);
    context.note("the data suggest a window of {} samples; --window sets another",
                 parameters.window);
  }
  require_windows(data.series, parameters);
  if (data.against) require_windows(*data.against, parameters);
  if (parameters.training > data.series.rows - parameters.window) {
    throw InputError("{}: has no window after its first {} rows; lower --training",
                     data.series.name, parameters.training.value_or(0));
  }
  if (parameters.fraction == 1) parameters.seed = 0;
  parameters.occurrences |= parameters.radius.has_value();
  if (!parameters.max_window) {
    parameters.exclusion = exclusion_for(parameters.window, parameters);
    return parameters;
  }
  if (*parameters.max_window <= parameters.window)
    throw InputError("--max-window must be above the window of {}", parameters.window);
  parameters.window_step = step_of(parameters);
  if (const Index count = std::ssize(lengths_of(parameters)); count > kMaxLengths) {
    throw InputError("the range has {} windows, and may have {}; raise --window-step", count,
                     kMaxLengths);
  }
  return parameters;
}

Data with_same_columns(Data data) {
  if (data.against) data.against = columns_like(data.series, *data.against);
  return data;
}

/// Both series of a join are standardised by the one in which the neighbours are sought, and a
/// single one by its training rows if it has such.
void standardise_columns(Table& table, const TableView* against, const Parameters& parameters) {
  const std::vector<double> model =
      against != nullptr ? against->load().values : std::vector<double>();
  table.values.insert(table.values.begin(), model.begin(), model.end());
  const Index measured = against != nullptr ? against->rows : parameters.training.value_or(0);
  for (Index column = 0; column < table.columns; ++column)
    standardise(table, column, measured > 0 ? measured : table.rows());
  table.values.erase(table.values.begin(), table.values.begin() + std::ssize(model));
}

TableView prepared(TableView series, const TableView* against, const Parameters& parameters,
                   const Context& context) {
  const Index missing = series.count_missing();
  if (missing == series.rows * series.columns) {
    throw InputError("{}: holds nothing but missing values; check the file and --column",
                     series.name);
  }
  const bool interpolates = parameters.missing == Missing::interpolate && missing > 0;
  if (missing > 0) {
    context.note("{}: {} of its {} values are missing; {}", series.name, missing,
                 series.rows * series.columns,
                 interpolates ? "they are interpolated"
                              : "the windows that touch them are skipped, unless you give "
                                "--missing interpolate");
  }
  series.missing = missing;
  if (interpolates || parameters.standardise) {
    Table table = series.load();
    for (Index column = 0; interpolates && column < table.columns; ++column)
      interpolate(table, column);
    if (parameters.standardise) standardise_columns(table, against, parameters);
    series.read_into = table_in_memory(std::move(table), series.name).read_into;
    series.missing.reset();
    series.missing = series.count_missing();
  }
  if ((series.missing > 0 || !series.time.jumps.empty()) && parameters.design != Design::tuned) {
    throw InputError(
        "{}: has missing values or jumps in time, which the thesis's kernels cannot take; leave "
        "out --design",
        series.name);
  }
  return series;
}

std::vector<Index> order_of_channels(const TableView& series,
                                     const std::vector<std::string_view>& included) {
  std::vector<ColumnInfo> columns(series.names.size());
  for (std::size_t k = 0; k < columns.size(); ++k) columns[k].names = {series.names[k]};
  std::vector<Index> order;
  for (const std::string_view name : included) {
    const std::vector<Index> named = columns_named(columns, std::string(trim(name)));
    if (named.size() != 1 || std::ranges::count(order, named[0]) > 0) {
      throw InputError("--include {}: name each column once, from {}", excerpt(name),
                       short_list(series.names));
    }
    order.push_back(named[0]);
  }
  for (Index column = 0; column < series.columns; ++column) {
    if (std::ranges::count(order, column) == 0) order.push_back(column);
  }
  return order;
}

/// Raw distances weigh the columns by their units, which is seldom meant.
void note_unequal_spreads(const Series& series, const Context& context) {
  std::vector<std::pair<double, Index>> spreads;
  for (Index column = 0; column < series.columns; ++column) {
    if (const double spread = Levels(series.channel(column)).spread(); spread > 0)
      spreads.emplace_back(spread, column);
  }
  if (spreads.empty()) return;
  const auto [least, most] = std::ranges::minmax(spreads);
  if (most.first < 100 * least.first) return;
  context.note(
      "the column {} varies {:.3g} times as much as {}, and so outweighs it; --standardise gives "
      "all the same weight",
      excerpt(series.names[most.second]), most.first / least.first,
      excerpt(series.names[least.second]));
}

}  // namespace

Series::Series(const TableView& source, Index length, std::optional<double> tolerance)
    : TableView(source), window(length), flat_tolerance(tolerance.value_or(0)) {
  if (!tolerance && columns == 1) flat_tolerance = quadrat::flat_tolerance(Levels(source));
}

Series Series::channel(Index column) const {
  return columns == 1 ? *this : Series(columns_of(*this, {column}), window, std::nullopt);
}

std::vector<Range> Series::flat_windows() const {
  constexpr Index kPiece = Index{1} << 20;
  std::vector<Range> runs{{0, rows - window + 1}};
  for (Index column = 0; column < columns; ++column) {
    const Series own = channel(column);
    for (const Range candidates : std::exchange(runs, {})) {
      for (Index first = candidates.begin; first < candidates.end; first += kPiece) {
        check_cancellation();
        const Range windows = overlap(candidates, {first, first + kPiece});
        for (Index i = first;
             const Windows::Kind kind : own.kinds_of(windows, own.samples_of(windows))) {
          if (kind == Windows::Kind::flat) {
            if (runs.empty() || runs.back().end != i) runs.push_back({i, i});
            ++runs.back().end;
          }
          ++i;
        }
      }
    }
  }
  return runs;
}

Problem::Problem(const Data& given_data, const Parameters& given, const Context& context)
    : data(with_same_columns(given_data)),
      parameters(resolved(data, given, context)),
      is_self_join(!data.against),
      rows(prepared(data.series, data.against ? &*data.against : nullptr, parameters, context),
           parameters.window, given.flat_tolerance),
      columns(data.against ? Series(prepared(*data.against, &*data.against, parameters, context),
                                    parameters.window, given.against_flat_tolerance)
                           : rows),
      exclusion(exclusion_for(parameters.window, parameters)),
      channel_order(order_of_channels(rows, parameters.included())) {
  parameters.flat_tolerance = rows.flat_tolerance;
  if (!is_self_join) parameters.against_flat_tolerance = columns.flat_tolerance;
  if (parameters.raw && channel_count() > 1) note_unequal_spreads(rows, context);
}

Depth Problem::depth() const {
  return {channel_count() * std::ssize(lengths_of(parameters)), parameters.neighbours};
}

Problem Problem::of_length(Index window) const {
  Problem one = *this;
  one.parameters.max_window = one.parameters.window_step = std::nullopt;
  one.parameters.window = one.rows.window = one.columns.window = window;
  one.parameters.exclusion = one.exclusion = exclusion_for(window, parameters);
  return one;
}

Record Problem::describe() const {
  Record record = {{"series", rows.digest}};
  if (!is_self_join) record["against"] = columns.digest;
  record["windows"] = row_count();
  record["columns"] = channel_count();
  record.update(to_record(parameters, kCompute));
  return record;
}

void check_finishing(const Parameters& parameters, Index channels, bool is_self_join) {
  if (parameters.chain && (!is_self_join || parameters.max_window))
    throw InputError(
        "--chain needs a self-join with one window; leave out --against and --max-window");
  if (parameters.channels > channels)
    throw InputError("--channels may be at most {}, the number of columns", channels);
}

std::vector<Index> lengths_of(const Parameters& parameters) {
  std::vector<Index> lengths;
  for (Index length = parameters.window;
       length <= parameters.max_window.value_or(parameters.window); length += step_of(parameters))
    lengths.push_back(length);
  return lengths;
}

Index exclusion_for(Index window, const Parameters& parameters) {
  return parameters.exclusion.value_or(ceil_div(window, 4));
}

Depth depth_of(const Record& described) {
  const auto parameters = from_record<Parameters>(described);
  const Index channels = described.at("columns");
  const Index lengths = std::ssize(lengths_of(parameters));
  if (channels < 1 || channels > kMaxChannels || lengths < 1 || lengths > kMaxLengths)
    throw InputError("its columns or its windows are out of range");
  return {channels * lengths, parameters.neighbours};
}

bool needs_samples(const Record& described) {
  return described.at("columns") > 1 || described.at("occurrences") == 1;
}

}  // namespace quadrat::mp
