#include "core/dtw/collector.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace quadrat::dtw {
namespace {

/// The most matches no worse than `worst` that are all over `gap` apart.
Index count_apart(std::span<const Match> by_start, Match worst, Index gap) {
  Index count = 0;
  Index free_from = 0;
  for (const Match& match : by_start) {
    if (match.start < free_from || match > worst) continue;
    ++count;
    free_from = match.start + gap + 1;
  }
  return count;
}

}  // namespace

void MatchCollector::offer(Match match) {
  if (!(match.distance <= threshold())) return;
  const std::scoped_lock lock(mutex_);
  kept_.push_back(match);
  if (kept_.size() >= tighten_at_) tighten();
}

std::vector<Match> MatchCollector::finish() {
  tighten();
  std::ranges::sort(kept_);
  return std::exchange(kept_, {});
}

void MatchCollector::tighten() {
  if (selection_.top == Selection::kAll) return;
  std::vector<Match> by_start = kept_;
  std::ranges::sort(by_start, {}, &Match::start);
  std::ranges::sort(kept_);
  const auto last_needed = std::ranges::partition_point(kept_, [&](const Match& worst) {
    return count_apart(by_start, worst, 2 * selection_.exclusion) < selection_.top;
  });
  if (last_needed != kept_.end()) {
    threshold_ = last_needed->distance;
    kept_.erase(last_needed + 1, kept_.end());
  }
  // Often enough for a tight threshold, and seldom enough for a constant cost per offer.
  tighten_at_ = kept_.size() + 1 + kept_.size() / 4;
}

std::vector<Match> pick(std::span<const Match> candidates, const Selection& selection) {
  std::vector<Match> picks;
  std::map<Index, Index> exclusions_by_centre;
  for (const Match& match : candidates) {
    if (selection.exclusion > 0 || !selection.queries.empty()) {
      const auto [offset, own] = selection.queries.empty()
                                     ? Selection::Reach{0, selection.exclusion}
                                     : selection.queries[match.query];
      const Index centre = match.start + offset;
      const bool is_dropped = std::any_of(
          exclusions_by_centre.lower_bound(centre - selection.exclusion),
          exclusions_by_centre.upper_bound(centre + selection.exclusion), [&](const auto& other) {
            return std::abs(other.first - centre) <= std::max(own, other.second);
          });
      if (is_dropped) continue;
      exclusions_by_centre[centre] = own;
    }
    picks.push_back(match);
    if (std::ssize(picks) == selection.top) break;
  }
  return picks;
}

}  // namespace quadrat::dtw
