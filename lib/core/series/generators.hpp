#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/array.hpp"
#include "core/base/fields.hpp"
#include "core/base/index.hpp"
#include "core/base/names.hpp"
#include "core/series/linear_model.hpp"
#include "core/series/table.hpp"

namespace quadrat {

enum class Generator : std::uint8_t {
  uniform,
  normal,
  exponential,
  cauchy,
  walk,
  weather,
  sine,
  rossler,
  repeats,
  linear_gaussian
};

inline constexpr Names<Generator, 10> kGenerators{
    {{"uniform", Generator::uniform},
     {"normal", Generator::normal},
     {"exponential", Generator::exponential},
     {"cauchy", Generator::cauchy},
     {"walk", Generator::walk},
     {"weather", Generator::weather},
     {"sine", Generator::sine},
     {"rossler", Generator::rossler},
     {"repeats", Generator::repeats},
     {"linear-gaussian", Generator::linear_gaussian}}};

struct GeneratorOptions {
  std::optional<Generator> generator;
  Index length = 0;
  Index seed = 0;
  Defaulted<double> period = Default{100};
  double drift = 0;
  /// Each copy of the motif lies at the level that it finds.
  std::optional<Index> motif;
  /// This takes the place of a generator: a recording to repeat, each pass stretched by up to 5%
  /// and with fresh noise of 5% of its deviation.
  std::vector<double> loop;
  /// Each has a column. Only those of the linear Gaussian model depend on each other.
  std::optional<Index> variables;
  Defaulted<double> degree = Default{3};
  Defaulted<double> hidden = Default{0};
  /// This square matrix takes the place of a random graph, as LinearModel describes.
  Table network;

  Fields fields() {
    return {
        Field("generator", generator, kGenerators, "The kind of series"),
        Field("length", length, "The number of samples",
              {.min = 1, .max = 0x1p34, .is_required = true}),
        Field("seed", seed, "The seed of the random numbers"),
        Field("drift", drift,
              "Add a straight line that rises by this much from the first sample to the last",
              {.min = -std::numeric_limits<double>::infinity()}),
        Field("period", period, "The number of samples in a period of the sine", {.min = 2}),
        Field("motif", motif, "Plant four copies of a stretch of this many samples", {.min = 2}),
        Field("variables", variables,
              "The number of independent columns, or of observed variables in the linear Gaussian "
              "model",
              {.min = 2, .max = 4096}),
        Field("degree", degree,
              "The mean number of edges at a variable of the linear Gaussian model", {.max = 20}),
        Field("hidden", hidden,
              "The share of the linear Gaussian model's variables that are hidden", {.max = 0.5})};
  }
  /// Refuses options that do not go together.
  void check() const;
  /// Returns the options that shape the values, as a file stores them.
  [[nodiscard]] Record describe() const;
};

/// It gives the same bits on every platform. A longer series begins with the shorter one, unless it
/// has a drift or a motif.
std::vector<double> generate(const GeneratorOptions& options);

/// Does the same a piece at a time. Only a motif needs the whole series in memory.
void generate(const GeneratorOptions& options, const ValueSink& sink);

LinearModel linear_model_of(const GeneratorOptions& options, Random& random);

}  // namespace quadrat
