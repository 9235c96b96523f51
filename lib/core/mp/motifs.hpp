#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/mp/profile.hpp"

/// These take a profile of one rank. They return places in it, which are windows if it has one
/// level.
namespace quadrat::mp {

/// Says how far apart the windows of motifs and discords start.
struct Separation {
  [[nodiscard]] Index at(Index level) const {
    return lengths.empty() ? least : std::max(least, lengths[level] - 1);
  }

  /// They start more than this far apart.
  Index least;
  /// In a range of windows, each level has a length of its own.
  std::vector<Index> lengths;
};

/// Holds windows that others must keep away from.
class Taken {
 public:
  void add(Index window, Index separation) { ends_[window] = window + separation; }
  [[nodiscard]] bool is_near(Index window, Index separation) const {
    const auto next = ends_.upper_bound(window + separation);
    return next != ends_.begin() && std::prev(next)->second >= window;
  }

 private:
  std::map<Index, Index> ends_;
};

/// Gets the place of a motif, and returns further windows that no later motif may be near.
using OnMotif = std::function<std::vector<Index>(Index place)>;

/// Returns up to `top` windows with the nearest neighbours, nearest first. All the windows of
/// these pairs that lie in one series keep the separation. A pair with one of the `flat` windows
/// counts only if there is no other.
std::vector<Index> find_motifs(const Neighbours& profile, Index top, const Separation& separation,
                               bool is_self_join, const std::vector<Range>& flat,
                               const OnMotif& on_motif = {});

/// Returns up to `top` windows from `first` on with the furthest neighbours, furthest first. A
/// window without a neighbour is no discord.
std::vector<Index> find_discords(const Neighbours& profile, Index top, const Separation& separation,
                                 Index first = 0);

/// Returns the longest run of windows in which each is the right neighbour of the one before, and
/// has that as its left neighbour (Zhu, Imamura, Nikovski and Keogh, "Time series chains").
std::vector<Index> find_chain(const Neighbours& left, const Neighbours& right,
                              const std::vector<Range>& flat);

/// Returns whether one of the runs has the window, and so many `more` after it.
bool is_among(const std::vector<Range>& runs, Index window, Index more = 0);

}  // namespace quadrat::mp
