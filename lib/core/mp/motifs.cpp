#include "core/mp/motifs.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>
#include <utility>

namespace quadrat::mp {
namespace {

class Taken {
 public:
  explicit Taken(Index separation) : separation_(separation) {}

  void add(Index window) { windows_.insert(window); }
  [[nodiscard]] bool is_near(Index window) const {
    const auto next = windows_.lower_bound(window - separation_);
    return next != windows_.end() && *next <= window + separation_;
  }

 private:
  Index separation_;
  std::set<Index> windows_;
};

/// Offers the windows by ascending `sign` times distance, until `top` are accepted.
template <class Accept>
std::vector<Index> pick(const Neighbours& profile, double sign, Index top, const Accept& accept) {
  const auto rank = [&](Index i) { return std::pair(sign * profile.distances[i], i); };
  auto matched = std::views::iota(Index{0}, profile.windows.size()) |
                 std::views::filter([&](Index i) { return profile.indices[i] >= 0; });
  std::vector<Index> picked;
  std::vector<Index> best;
  // Usually the first few thousand are enough, and finding those is much quicker than sorting all.
  for (Index seen = 0, wanted = 4096; std::ssize(picked) < top && seen == std::ssize(best);
       wanted *= 16) {
    best.resize(std::min(wanted, profile.windows.size() + 1));
    const Index found =
        std::ranges::partial_sort_copy(matched, best, {}, rank, rank).out - best.begin();
    for (; seen < found && std::ssize(picked) < top; ++seen) {
      if (accept(best[seen])) picked.push_back(best[seen]);
    }
  }
  return picked;
}

}  // namespace

bool is_among(const std::vector<Range>& runs, Index window) {
  const auto run = std::ranges::upper_bound(runs, window, {}, &Range::end);
  return run != runs.end() && run->begin <= window;
}

std::vector<Index> find_motifs(const Neighbours& profile, Index top, Index separation,
                               bool is_self_join, const std::vector<Range>& flat) {
  Taken own(separation);
  Taken other(separation);
  Taken& neighbours = is_self_join ? own : other;
  const std::vector<Index> motifs = pick(profile, 1, top, [&](Index window) {
    const Index neighbour = profile.indices[window];
    if (is_self_join && (std::abs(neighbour - window) <= separation || is_among(flat, neighbour)))
      return false;
    if (is_among(flat, window) || own.is_near(window) || neighbours.is_near(neighbour))
      return false;
    own.add(window);
    neighbours.add(neighbour);
    return true;
  });
  return motifs.empty() && !flat.empty() ? find_motifs(profile, top, separation, is_self_join, {})
                                         : motifs;
}

std::vector<Index> find_discords(const Neighbours& profile, Index top, Index separation) {
  Taken taken(separation);
  return pick(profile, -1, top, [&](Index window) {
    if (taken.is_near(window)) return false;
    taken.add(window);
    return true;
  });
}

}  // namespace quadrat::mp
