#pragma once

#include <string>

#include "base/options.hpp"
#include "mp/parameters.hpp"

namespace quadrat::mp {

/// The options of the tools that read series files a stretch at a time.
struct StoredProblem {
  std::string series;
  std::string against;
  Parameters parameters;

  /// `open` turns a path into a SeriesSource.
  template <class Open>
  [[nodiscard]] Problem open_with(const Open& open) const {
    SeriesSource rows = open(series);
    return {std::move(rows), against.empty() ? std::nullopt : std::optional(open(against)),
            parameters};
  }
};

inline void declare(Options& options, StoredProblem& problem) {
  options.argument("SERIES", problem.series, "A file from ingest or generate");
  options.input("--against", "SERIES", problem.against,
                "Find the neighbours in this series, not in the first");
  declare(options, problem.parameters);
}

}  // namespace quadrat::mp
