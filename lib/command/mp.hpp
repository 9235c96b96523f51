#pragma once

#include "command/invocation.hpp"
#include "command/options.hpp"
#include "core/mp/problem.hpp"

namespace quadrat::mp {

/// These are the series files that `mp-tile` and `mp-mpi` read a stretch at a time.
class InputFiles {
 public:
  void declare_options(Options& options) {
    options.argument("SERIES", series_, "A file from ingest or generate");
    options.input("--against", "SERIES", against_,
                  "Find the neighbours in this series, not in the first");
  }

  [[nodiscard]] Data open(Invocation& invocation) const {
    Data data{invocation.open_series(series_)};
    if (!against_.empty()) data.against = invocation.open_series(against_);
    return data;
  }

 private:
  std::string series_;
  std::string against_;
};

}  // namespace quadrat::mp
