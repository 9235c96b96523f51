#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/index.hpp"
#include "base/names.hpp"
#include "io/document.hpp"

namespace quadrat {

class Options;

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
  /// Of the sine, in samples.
  std::optional<double> period;
  /// The rise from the first sample to the last that is added to the series.
  std::optional<double> drift;
  /// The length of a stretch that is copied to other places, each at the level that it finds there.
  std::optional<Index> motif;
  /// In place of a generator: a recording to repeat, each pass stretched by up to 5% and with
  /// fresh noise of 5% of its deviation.
  std::vector<double> loop;
  /// Of the linear Gaussian model, which makes a column for each of its observed variables.
  std::optional<Index> variables;
  std::optional<double> degree;
  std::optional<double> hidden;
};

void declare(Options& options, GeneratorOptions& generator);

/// The same bits on every platform. A longer series begins with the shorter one, unless it has a
/// drift or a motif.
std::vector<double> generate(const GeneratorOptions& options);

/// The same a piece at a time. Only a motif needs the whole series in memory.
void generate(const GeneratorOptions& options, const ValueSink& sink);

/// The series file, whose values are generated as it is written. Its parameters are the options
/// that shape them, with the defaults filled in.
Document generated_document(const GeneratorOptions& options);

/// From the parameters of such a file. A recording to loop is not among them.
GeneratorOptions to_generator_options(const Record& parameters);

}  // namespace quadrat
