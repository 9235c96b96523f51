#pragma once

#include <cstdint>
#include <optional>

#include "base/names.hpp"
#include "bccd/bge.hpp"
#include "bccd/correlations.hpp"
#include "device/device.hpp"
#include "io/record.hpp"

namespace quadrat::bccd {

/// The tuned paths, the thesis's loop over structures, and two variations of its kernel.
enum class Design : std::uint8_t { tuned, per_structure, no_log, local_memory };
inline constexpr Names<Design, 4> kDesigns{{{"tuned", Design::tuned},
                                            {"per-structure", Design::per_structure},
                                            {"no-log", Design::no_log},
                                            {"local-memory", Design::local_memory}}};

struct Parameters {
  /// Given if the input is a correlation matrix.
  std::optional<Index> samples;
  double threshold = 0.5;
  Index max_size = kLargestSet;
  std::optional<double> alpha_w;
  double prior_scale = 1;
  Design design = Design::tuned;
  Precision precision = Precision::float64;
};

/// How to go about it. None of this changes the result.
struct Execution {
  Device device;
  /// The sets in a batch.
  std::optional<Index> tile;
  /// How often each set of kLargestSet is scored.
  Index repeat = 1;
};

void declare(Options& options, Parameters& parameters);
void declare(Options& options, Execution& execution);

struct Problem {
  /// Refuses what cannot be analysed.
  Problem(Correlations given, const Parameters& chosen);

  /// The parameters of its files.
  [[nodiscard]] Record describe() const;

  Correlations data;
  Parameters parameters;
  Prior prior;
};

/// With the variables in this order, or else in that of the columns.
Bge score_of(const Problem& problem, std::span<const Variable> order = {});

/// From a table, or from a matrix if the parameters have its samples.
Problem read_problem(const TableSource& table, const Parameters& parameters, int threads);

}  // namespace quadrat::bccd
