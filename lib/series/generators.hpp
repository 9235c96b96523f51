#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/index.hpp"
#include "base/names.hpp"
#include "io/array.hpp"
#include "io/record.hpp"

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
  repeats
};

inline constexpr Names<Generator, 9> kGenerators{{{"uniform", Generator::uniform},
                                                  {"normal", Generator::normal},
                                                  {"exponential", Generator::exponential},
                                                  {"cauchy", Generator::cauchy},
                                                  {"walk", Generator::walk},
                                                  {"weather", Generator::weather},
                                                  {"sine", Generator::sine},
                                                  {"rossler", Generator::rossler},
                                                  {"repeats", Generator::repeats}}};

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
};

void declare(Options& options, GeneratorOptions& generator);

/// The same bits on every platform. A longer series begins with the shorter one, unless it has a
/// drift or a motif.
std::vector<double> generate(const GeneratorOptions& options);

/// The same a piece at a time. Only a motif needs the whole series in memory.
void generate(const GeneratorOptions& options, const ValueSink& sink);

/// The options that shape the series, with their defaults filled in.
Record describe(const GeneratorOptions& options);

}  // namespace quadrat
