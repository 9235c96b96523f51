#pragma once

#include <span>
#include <vector>

#include "core/base/noncopyable.hpp"
#include "core/base/record.hpp"
#include "core/dtw/collector.hpp"
#include "core/dtw/query.hpp"

namespace quadrat::dtw {

/// Holds what became of the windows. Each counts once for each query, at the stage where it left
/// the cascade.
struct PruningCounts {
  /// These were skipped for a missing sample.
  Index skipped = 0;
  /// These were pruned by the first and last samples alone: LB_Kim or LB_pDTW.
  Index corners = 0;
  /// These were pruned by LB_Keogh, with the envelope around the query and around the window.
  Index query_envelope = 0;
  Index window_envelope = 0;
  /// Part of the way through the warping matrix, or at its end.
  Index abandoned = 0;
  /// Were near enough, at the time, for their distance to be worked out in full.
  Index completed = 0;
};

/// Some neighbouring windows, with all their samples.
struct Block {
  /// Vector code may read this far beyond the last sample.
  static constexpr Index kPadding = 64;

  /// Returns its windows that are as long as the query, with only their samples.
  [[nodiscard]] Block for_query(const Query& query) const {
    const Index rows = std::ssize(samples) / query.channels();
    const Index count = std::clamp<Index>(rows - query.size() + 1, 0, windows.size());
    return {{windows.begin, windows.begin + count},
            samples.first(count == 0 ? 0 : (count + query.size() - 1) * query.channels())};
  }

  /// These are the windows of the shortest query.
  Range windows;
  std::span<const double> samples;
};

/// One way to search, as one thread uses it for block after block.
class Engine : Noncopyable {
 public:
  virtual ~Engine() = default;

  /// Returns where the samples of the next block are to be put.
  virtual std::span<double> buffer_for(Index samples) {
    samples_.resize(samples + Block::kPadding);
    return std::span(samples_).first(samples);
  }

  /// Offers to `matches` every window that is not above its threshold.
  virtual void search(const Block& block, MatchCollector& matches, PruningCounts& pruning) = 0;

  /// Returns what else it has counted or timed, as numbers that add up over engines and shards.
  [[nodiscard]] virtual Record statistics() const { return Record::object(); }

 private:
  std::vector<double> samples_;
};

}  // namespace quadrat::dtw
