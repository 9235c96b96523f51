#include "core/rqa/trajectories.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/suggestions.hpp"
#include "core/series/rounding.hpp"

namespace quadrat::rqa {
namespace {

/// Returns whether one series begins within the other, and goes on like it as far as both reach.
bool shares_samples(std::span<const double> one, std::span<const double> other) {
  constexpr std::size_t kTelling = 32;
  const std::span start = other.first(std::min(kTelling, other.size()));
  const auto found = std::ranges::search(one, start).begin();
  const auto [end, other_end] = std::mismatch(found, one.end(), other.begin(), other.end());
  return found != one.end() && !is_flat(start, 0) && (end == one.end() || other_end == other.end());
}

void note_shared_samples(const Trajectories& vectors, const Context& context) {
  const std::vector<double>& first = vectors.first.samples;
  const std::vector<double>& second = vectors.second.samples;
  if (vectors.pairing == Pairing::joint && first == second)
    context.note("the two series are the same, so their joint recurrence is that of either alone");
  if (vectors.pairing == Pairing::cross &&
      (shares_samples(first, second) || shares_samples(second, first)))
    context.note(
        "the series is crossed with its own samples, so one long diagonal line is trivial");
}

Delays delays_of(const Table& series, const Parameters& parameters, const std::string& name,
                 const Context& context) {
  Delays delays{parameters.dimension, parameters.delay};
  if (delays.dimension != kSuggested && delays.delay != kSuggested) return delays;
  SuggestionOptions options{.missing = parameters.missing};
  if (delays.delay != kSuggested) options.delay = delays.delay;
  const Record suggested = suggest_embedding(series, options, name, context).summary;
  if (delays.dimension == kSuggested) delays.dimension = suggested.at("dimension");
  if (delays.delay == kSuggested) delays.delay = suggested.at("delay");
  context.note("{}: taking dimension {} and delay {}", name, delays.dimension, delays.delay);
  return delays;
}

}  // namespace

std::vector<Sides> Trajectories::factors() const {
  if (pairing == Pairing::joint) return {{first, first}, {second, second}};
  return {{first, pairing == Pairing::cross ? second : first}};
}

std::vector<bool> Trajectories::whole_rows() const {
  std::vector<bool> whole = first.whole_vectors();
  if (pairing != Pairing::joint) return whole;
  const std::vector<bool> other = second.whole_vectors();
  for (std::size_t i = 0; i < whole.size(); ++i) whole[i] = whole[i] && other[i];
  return whole;
}

std::vector<bool> Trajectories::whole_columns() const {
  return pairing == Pairing::cross ? second.whole_vectors() : whole_rows();
}

Trajectories Trajectories::slice(Range vectors) const {
  Trajectories part{first.slice(vectors),
                    pairing,
                    pairing == Pairing::none ? Embedding() : second.slice(vectors),
                    {},
                    {},
                    is_transposed};
  for (const auto& [values, exponent, radius] : thresholds) {
    const Range kept = values.size() == 1 ? Range{0, 1} : vectors;
    part.thresholds.push_back(
        {{values.begin() + kept.begin, values.begin() + kept.end}, exponent, radius});
  }
  return part;
}

Trajectories embed(const Data& data, const Parameters& given, Context& context) {
  if (data.cross && data.joint) throw InputError("give either --cross or --joint");
  const std::optional<TableView>& second = data.cross ? data.cross : data.joint;
  Pairing pairing = Pairing::none;
  if (second) pairing = data.cross ? Pairing::cross : Pairing::joint;
  Parameters parameters = given.with_defaults(pairing, data.series.columns);

  Table series = data.series.load();
  Table other = second ? second->load() : Table();
  if (data.joint) share_jumps(series, other);
  const Delays delays = delays_of(series, parameters, data.series.name, context);
  const Preparation preparation{parameters.missing, parameters.normalise};
  Trajectories vectors{embed(std::move(series), delays, data.series.name, preparation)};
  if (second) {
    try {
      vectors.second = embed(std::move(other), delays, second->name, preparation);
    } catch (const InputError& error) {
      throw InputError("{}", with_flag_prefix(error.what(), second->flag_prefix));
    }
    vectors = paired(std::move(vectors.first), pairing, std::move(vectors.second), second->name);
    if (given.convention == Convention::pyrqa) vectors = transposed(std::move(vectors));
    note_shared_samples(vectors, context);
  }

  context.phases.enter("compute");
  parameters.dimension = delays.dimension;
  parameters.delay = delays.delay;
  vectors.parameters = to_record(parameters, kEmbed);
  if (parameters.needs_fitting() && !parameters.window) {
    const Sides sides = vectors.factors()[0];
    // Fitting takes a few passes, each about as fast as finding the lines.
    const double seconds =
        5e-10 * static_cast<double>(sides.rows.vectors() * sides.columns.vectors());
    context.on_device(seconds, [&] {
      context.phases.enter("compute");
      fit_thresholds(vectors, parameters, context);
    });
  } else {
    // Without thresholds, the vectors serve any way of measuring distances.
    for (const Field& field : parameters.fields()) {
      if (field.rules.stages != kEmbed) vectors.parameters.erase(std::string(field.name));
    }
  }
  return vectors;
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
  if (vectors.parameters.contains("neighbours"))
    throw InputError(
        "the radii were chosen for the other series' neighbours; give --convention to embed too");
  std::swap(vectors.first, vectors.second);
  return vectors;
}

Index counted_cells(Shape shape, const Parameters& lines, const Trajectories* vectors) {
  const std::vector<bool> rows =
      vectors == nullptr ? std::vector(shape.rows, true) : vectors->whole_rows();
  const std::vector<bool> columns =
      vectors == nullptr ? std::vector(shape.columns, true) : vectors->whole_columns();
  const Index window = lines.rr == RateRule::outside ? std::min(*lines.theiler, kMaxVectors) : 0;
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
