#include "rqa/stored_parameters.hpp"

#include <limits>
#include <string>

#include "base/error.hpp"

namespace quadrat::rqa {
namespace {

constexpr Index kAny = std::numeric_limits<Index>::max();

Index bounded(const Record& parameters, const char* key, Index least, Index most,
              std::optional<Index> usual = {}) {
  const Index value = usual ? parameters.value(key, *usual) : parameters.at(key).get<Index>();
  require_in_range(least <= value && value <= most, key);
  return value;
}

/// The first name is the default.
template <class Enum, std::size_t Count>
Enum named(const Record& parameters, const char* key, const Names<Enum, Count>& names) {
  const std::string name = parameters.value(key, std::string(names[0].first));
  const std::optional<Enum> value = value_of(names, name);
  if (!value) throw InputError("'{}' is unknown", name);
  return *value;
}

Precision to_precision(const Record& parameters) {
  return named({{"bits", parameters.at("precision").dump()}}, "bits", kPrecisions);
}

/// Adds those of `chosen` that differ from `usual`.
void add_unusual(Record& parameters, const Record& chosen, const Record& usual) {
  for (const auto& [key, value] : chosen.items()) {
    if (value != usual.at(key)) parameters[key] = value;
  }
}

Record extras(const MatrixParameters& matrix) {
  return {{"compare", name_of(kCompares, matrix.compare)},
          {"inner_radius", matrix.inner_radius},
          {"rate", matrix.rate},
          {"neighbours", matrix.neighbours},
          {"columns", matrix.columns},
          {"skipped", matrix.skipped},
          {"ties", name_of(kTies, matrix.ties)},
          {"excludes_inner_radius", matrix.excludes_inner_radius ? 1 : 0},
          {"transposed", matrix.is_transposed ? 1 : 0}};
}

Record extras(const LineParameters& lines) {
  return {{"theiler_lines", name_of(kTheilerLines, lines.theiler_lines)},
          {"rr", name_of(kRateRules, lines.rr)},
          {"border", name_of(kBorders, lines.border)},
          {"recurrence_times", lines.recurrence_times ? 1 : 0},
          {"trend", lines.trend ? 1 : 0}};
}

Record describe(const MinimumLengths& minimum) {
  return {{"min_diagonal", minimum.diagonal},
          {"min_vertical", minimum.vertical},
          {"min_white", minimum.white}};
}

}  // namespace

void require_in_range(bool condition, std::string_view what) {
  if (!condition) throw InputError("{} is out of range", what);
}

Delays to_delays(const Record& parameters) {
  return {bounded(parameters, "dimension", 1, kMostVectors),
          bounded(parameters, "delay", 1, kMostVectors)};
}

Record describe(const MatrixParameters& matrix) {
  Record parameters = {{"series", matrix.series},
                       {"vectors", matrix.vectors},
                       {"dimension", matrix.delays.dimension},
                       {"delay", matrix.delays.delay},
                       {"metric", name_of(kMetrics, matrix.metric)},
                       {"radius", matrix.radius},
                       {"precision", static_cast<Index>(matrix.precision)}};
  add_unusual(parameters, extras(matrix), extras(MatrixParameters()));
  if (matrix.pairing == Pairing::cross)
    parameters.update({{"cross", matrix.second_series}, {"cross_vectors", matrix.second_vectors}});
  if (matrix.pairing == Pairing::joint)
    parameters.update({{"joint", matrix.second_series}, {"joint_radius", matrix.joint_radius}});
  if (matrix.has_radius_per_window) {
    parameters.erase("radius");
    parameters.erase("joint_radius");
  }
  return parameters;
}

MatrixParameters to_matrix(const Record& parameters) {
  MatrixParameters matrix{.series = parameters.at("series"),
                          .delays = to_delays(parameters),
                          .vectors = bounded(parameters, "vectors", 1, kMostVectors),
                          .metric = named(parameters, "metric", kMetrics),
                          .radius = parameters.value("radius", 0.0),
                          .precision = to_precision(parameters),
                          .compare = named(parameters, "compare", kCompares),
                          .inner_radius = parameters.value("inner_radius", 0.0),
                          .rate = parameters.value("rate", -1.0),
                          .neighbours = bounded(parameters, "neighbours", 0, kMostVectors, 0),
                          .columns = bounded(parameters, "columns", 1, kMostVectors, 1),
                          .skipped = bounded(parameters, "skipped", 0, kAny, 0),
                          .ties = named(parameters, "ties", kTies),
                          .excludes_inner_radius = parameters.contains("excludes_inner_radius"),
                          .is_transposed = parameters.contains("transposed"),
                          .has_radius_per_window = !parameters.contains("radius")};
  if (parameters.contains("cross")) {
    matrix.pairing = Pairing::cross;
    matrix.second_series = parameters.at("cross");
    matrix.second_vectors = bounded(parameters, "cross_vectors", 1, kMostVectors);
  } else if (parameters.contains("joint")) {
    matrix.pairing = Pairing::joint;
    matrix.second_series = parameters.at("joint");
    matrix.joint_radius = parameters.value("joint_radius", 0.0);
  }
  return matrix;
}

Record describe(const LineParameters& lines, bool is_result) {
  Record parameters = {{"theiler", lines.theiler}, {"image", lines.image}};
  add_unusual(parameters, extras(lines), extras(LineParameters()));
  add_unusual(parameters, describe(lines.minimum), describe(MinimumLengths()));
  if (is_result) parameters.update(describe(lines.minimum));
  return parameters;
}

LineParameters to_line_parameters(const Record& parameters) {
  const MinimumLengths usual;
  return {.theiler = bounded(parameters, "theiler", 0, kAny),
          .image = bounded(parameters, "image", 0, kLargestImage),
          .theiler_lines = named(parameters, "theiler_lines", kTheilerLines),
          .rr = named(parameters, "rr", kRateRules),
          .border = named(parameters, "border", kBorders),
          .recurrence_times = parameters.contains("recurrence_times"),
          .trend = parameters.contains("trend"),
          .minimum = {bounded(parameters, "min_diagonal", 1, kAny, usual.diagonal),
                      bounded(parameters, "min_vertical", 1, kAny, usual.vertical),
                      bounded(parameters, "min_white", 1, kAny, usual.white)}};
}

Record describe(const Neighbourhood& fitted) {
  Record parameters = {
      {"metric", name_of(kMetrics, fitted.metric.value_or(Metric::euclidean))},
      {"precision", static_cast<Index>(fitted.precision.value_or(Precision::float64))},
      {"compare", name_of(kCompares, fitted.compare.value_or(Compare::less))}};
  if (fitted.rate) parameters["rate"] = *fitted.rate;
  if (fitted.neighbours) parameters["neighbours"] = *fitted.neighbours;
  if (fitted.ties != Ties::exact) parameters["ties"] = name_of(kTies, fitted.ties);
  return parameters;
}

Neighbourhood to_neighbourhood(const Record& parameters) {
  Neighbourhood fitted{.metric = named(parameters, "metric", kMetrics),
                       .precision = to_precision(parameters),
                       .compare = named(parameters, "compare", kCompares),
                       .ties = named(parameters, "ties", kTies)};
  if (parameters.contains("rate")) {
    fitted.rate = parameters.at("rate").get<double>();
  } else {
    fitted.neighbours = bounded(parameters, "neighbours", 1, kMostVectors);
  }
  return fitted;
}

}  // namespace quadrat::rqa
