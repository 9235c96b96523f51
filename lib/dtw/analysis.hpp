#pragma once

#include <vector>

#include "base/shard.hpp"
#include "base/timing.hpp"
#include "dtw/parameters.hpp"

namespace quadrat::dtw {

/// What a search of some windows leaves. Those of several shards add up.
struct Findings {
  /// Best first: all that may matter for the picks.
  std::vector<Match> candidates;
  /// The samples of the first candidate.
  std::vector<double> best_window;
  /// The windows with a missing sample or a jump in time.
  Index skipped = 0;
  /// What each stage pruned, and the like. It depends on the device and on the threads' timing.
  Record effort = Record::object();

  void add(Findings other);
};

/// A rough figure for choosing a device.
double one_core_seconds(const Problem& problem, Index shards);

/// Streams a shard of the series through whichever device. Enters the phases "setup" and "compute";
/// the second includes the reading, which goes on beside the search.
Findings search(const Problem& problem, Shard shard, const Execution& execution, Phases& phases);

}  // namespace quadrat::dtw
