#include "core/mp/motifs.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

namespace quadrat::mp {
namespace {

/// Offers the places from `first` on by ascending `sign` times distance, until `top` are accepted.
template <class Accept>
std::vector<Index> pick(const Neighbours& profile, double sign, Index first, Index top,
                        const Accept& accept) {
  const auto rank = [&](Index i) { return std::pair(sign * profile.distances[i], i); };
  auto matched = std::views::iota(first, std::ssize(profile.indices)) |
                 std::views::filter([&](Index i) { return profile.indices[i] >= 0; });
  std::vector<Index> picked;
  std::vector<Index> best;
  // Usually the first few thousand are enough, and finding those is much quicker than sorting all.
  for (Index seen = 0, wanted = 4096; std::ssize(picked) < top && seen == std::ssize(best);
       wanted *= 16) {
    best.resize(std::min(wanted, std::ssize(profile.indices) + 1));
    const Index found =
        std::ranges::partial_sort_copy(matched, best, {}, rank, rank).out - best.begin();
    for (; seen < found && std::ssize(picked) < top; ++seen) {
      if (accept(best[seen])) picked.push_back(best[seen]);
    }
  }
  return picked;
}

}  // namespace

bool is_among(const std::vector<Range>& runs, Index window, Index more) {
  const auto run = std::ranges::upper_bound(runs, window + more, {}, &Range::end);
  return run != runs.end() && run->begin <= window;
}

std::vector<Index> find_motifs(const Neighbours& profile, Index top, const Separation& separation,
                               bool is_self_join, const std::vector<Range>& flat,
                               const OnMotif& on_motif) {
  Taken own;
  Taken other;
  Taken& neighbours = is_self_join ? own : other;
  const std::vector<Index> motifs = pick(profile, 1, 0, top, [&](Index place) {
    const auto [window, level] = std::div(place, profile.depth.levels);
    const Index neighbour = profile.indices[place];
    const Index apart = separation.at(level);
    const Index more = level == 0 ? 0 : separation.lengths[level] - separation.lengths[0];
    if (is_self_join && (std::abs(neighbour - window) <= apart || is_among(flat, neighbour, more)))
      return false;
    if (is_among(flat, window, more) || own.is_near(window, apart) ||
        neighbours.is_near(neighbour, apart))
      return false;
    own.add(window, apart);
    neighbours.add(neighbour, apart);
    for (const Index start : on_motif ? on_motif(place) : std::vector<Index>())
      own.add(start, apart);
    return true;
  });
  return motifs.empty() && !flat.empty()
             ? find_motifs(profile, top, separation, is_self_join, {}, on_motif)
             : motifs;
}

std::vector<Index> find_discords(const Neighbours& profile, Index top, const Separation& separation,
                                 Index first) {
  Taken taken;
  return pick(profile, -1, profile.place_of(first), top, [&](Index place) {
    const auto [window, level] = std::div(place, profile.depth.levels);
    if (taken.is_near(window, separation.at(level))) return false;
    taken.add(window, separation.at(level));
    return true;
  });
}

std::vector<Index> find_chain(const Neighbours& left, const Neighbours& right,
                              const std::vector<Range>& flat) {
  const auto next = [&](Index window) -> Index {
    const Index j = right.indices[window];
    return j >= 0 && left.indices[j] == window && !is_among(flat, window) && !is_among(flat, j)
               ? j
               : -1;
  };
  std::vector<Index> links(right.windows.size());
  for (Index window = std::ssize(links) - 1; window >= 0; --window) {
    if (next(window) > window) links[window] = links[next(window)] + 1;
  }
  const auto longest = std::ranges::max_element(links);
  std::vector<Index> chain;
  for (Index window = longest - links.begin(); *longest > 0 && std::ssize(chain) <= *longest;
       window = next(window))
    chain.push_back(window);
  return chain;
}

}  // namespace quadrat::mp
