#pragma once

#include <atomic>
#include <compare>
#include <mutex>
#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::dtw {

/// Ordered from the best: by distance, then by start, then by query.
struct Match {
  double distance = 0;
  Index start = 0;
  Index query = 0;

  auto operator<=>(const Match&) const = default;
};

/// The best window is picked and those within `exclusion` of it are dropped, again and again,
/// until there are `top` picks or the distance passes `threshold`.
struct Selection {
  static constexpr Index kAll = 0;
  /// Windows of several queries drop each other if their centres are within the larger exclusion.
  struct Reach {
    Index centre;
    Index exclusion;
  };

  Index top = 1;
  double threshold = 0;
  /// With several queries, no window drops one that starts further away than this.
  Index exclusion = 0;
  /// It is empty for a single query.
  std::vector<Reach> queries;
};

/// Of the windows offered to it by any threads, keeps those that may matter for the picks,
/// whatever the other windows of the series turn out to be. So shards need no word from each other.
///
/// A pick drops at most one of any windows that are over twice the exclusion apart. Once it holds
/// `top` such windows, no pick can be worse than the worst of them.
class MatchCollector {
 public:
  explicit MatchCollector(const Selection& selection)
      : selection_(selection), threshold_(selection.threshold) {}

  /// No window at a greater distance matters.
  [[nodiscard]] double threshold() const { return threshold_.load(std::memory_order_relaxed); }
  void offer(Match match);
  /// Depends only on which windows were offered, not on their order.
  std::vector<Match> finish();

 private:
  void tighten();

  Selection selection_;
  std::atomic<double> threshold_;
  std::mutex mutex_;
  std::vector<Match> kept_;
  std::size_t tighten_at_ = 1;
};

/// `candidates` are best first, and so are the picks.
std::vector<Match> pick(std::span<const Match> candidates, const Selection& selection);

}  // namespace quadrat::dtw
