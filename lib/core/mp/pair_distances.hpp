#pragma once

#include <vector>

#include "core/mp/channels/channel.hpp"

namespace quadrat::mp {

/// Measures any pairs of windows of a problem from the samples, as its profile states distances.
class PairDistances {
 public:
  PairDistances(const Problem& problem, int threads);

  /// Returns whether the two windows exist at that level, and may be neighbours.
  [[nodiscard]] bool is_pair(Index row, Index column, Index level) const;
  /// Returns whether a window of the rows has too many gaps to have a neighbour at that level.
  [[nodiscard]] bool is_missing(Index row, Index level) const;
  [[nodiscard]] double operator()(Index row, Index column, Index level) const;
  /// Returns whether a right profile may state the second distance in place of the first.
  [[nodiscard]] bool agree(double found, double claimed) const;

 private:
  const Problem* problem_;
  /// There is one for each length of window.
  std::vector<ChannelPair> pairs_;
};

}  // namespace quadrat::mp
