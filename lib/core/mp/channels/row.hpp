#pragma once

#include <hwy/aligned_allocator.h>

#include <functional>
#include <utility>
#include <vector>

#include "core/mp/channels/channel.hpp"

namespace quadrat::mp::cpu {

/// Holds the rows or the columns of a join of channels, and what a cell must beat to matter to
/// them.
class ChannelSide {
 public:
  /// Takes a neighbour, and returns the distance of the last that the window now keeps.
  using Offer = std::function<double(Index window, Index level, double distance, Index partner)>;

  /// It has room for so many windows. Without `offer`, they want no neighbours.
  ChannelSide(const Metric& metric, const Channels& own, Index windows, Offer offer);

  /// Any threads may do this at once. One may then undo another's threshold, which costs only time.
  void set_last_distance(Index window, Index level, double distance);
  /// Takes a cell that beats the threshold, by the sum of its distances in the channels of the
  /// level.
  void offer(Index window, Index level, double sum, Index partner) {
    set_last_distance(window, level,
                      offer_(window, level, sum / static_cast<double>(level + 1), partner));
  }
  /// With one channel these are powers of distances, and with several they are sums of distances.
  [[nodiscard]] const double* thresholds_of(Index level) const {
    return &thresholds_[level * stride_];
  }

  const Channels& channels;

 private:
  Metric metric_;
  Offer offer_;
  Index stride_;
  std::vector<double> thresholds_;
};

/// Holds the sums of some neighbouring diagonals, and one thread's scratch memory.
struct Diagonals {
  /// A row is worked in chunks of this many cells.
  static constexpr Index kChunk = 64;

  Diagonals(const Metric& metric, Index channels, Index count);

  /// Makes each diagonal start from the samples when it is next needed.
  void forget();

  Index stride;
  /// These are by channel and diagonal. The first has the values, and then the errors.
  hwy::AlignedFreeUniquePtr<double[]> sums;       // NOLINT(modernize-avoid-c-arrays)
  hwy::AlignedFreeUniquePtr<double[]> distances;  // NOLINT(modernize-avoid-c-arrays)
  std::vector<double> cell;
  /// Exchanging these pairs of channels, where the first is greater, ranks them.
  std::vector<std::pair<Index, Index>> sorting_network;
};

/// Moves diagonals on to their cells in row i, and offers those that matter. Column `range.begin`
/// is on the diagonal at `place`.
void advance_row(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                 Range range, Diagonals& diagonals, Index place);

}  // namespace quadrat::mp::cpu
