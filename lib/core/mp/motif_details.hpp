#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/mp/channels/channel.hpp"
#include "core/mp/motifs.hpp"

namespace quadrat::mp {

struct Occurrence {
  /// This is the number of its motif.
  Index motif;
  Index start;
  double distance;
};

/// Tells what only the samples can about motifs and discords. Channels are numbered as the columns
/// of the series are.
class MotifDetails {
 public:
  MotifDetails(Problem problem, int threads) : problem_(std::move(problem)), threads_(threads) {}

  /// Returns the channels that make up the distance of a pair at a level, in the order in which
  /// they count. One that is flat in both windows carries nothing, and is left out.
  [[nodiscard]] std::vector<Index> channels_of_motif(Index row, Index column, Index level) const;
  /// Returns the channels in which a pair differs by its mean distance or more, furthest first.
  [[nodiscard]] std::vector<Index> channels_of_discord(Index row, Index column) const;
  /// Returns the bits that a pair takes at 8 bits a value, if in these channels the second window
  /// is stored as its difference from the first (Yeh, Kavantzas and Keogh, "Matrix Profile VI").
  [[nodiscard]] double description_length(Index row, Index column,
                                          std::span<const Index> channels) const;

  /// Returns the windows of the first series that are near the motif at this place of the profile,
  /// nearest first. No two overlap by more than half, and neither does any with an earlier motif's.
  std::vector<Occurrence> occurrences(const Neighbours& profile, Index place, Index level);

 private:
  [[nodiscard]] std::vector<double> distances_of(Index row, Index column) const;
  [[nodiscard]] std::vector<double> distance_profile(Index row, Index length,
                                                     std::span<const Index> channels);

  Problem problem_;
  int threads_;
  /// These are all windows of the first series, at the length that was last needed.
  std::optional<ChannelPair> all_;
  Taken taken_;
  Index motifs_ = 0;
};

}  // namespace quadrat::mp
