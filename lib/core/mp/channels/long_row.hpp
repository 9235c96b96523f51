#pragma once

#include <vector>

#include "core/mp/channels/row.hpp"

namespace quadrat::mp::cpu {

/// The rows of a stream are too long for the nearer caches, so their time goes with the bytes that
/// they touch. With one normalised channel, a chunk of diagonals therefore shares one bound on its
/// errors, and the diagonals' own errors are brought up to date only where a cell may matter.
struct DeferredErrors {
  /// The error of a diagonal in the chunk is at most the one in its Sum plus `deferred`.
  struct Chunk {
    double largest = Sum::kUnknown;
    double deferred = 0;
  };

  /// These count back from the last diagonal.
  std::vector<Chunk> chunks;
  /// These are the largest of each chunk of columns.
  std::vector<double> weights;
  Index weighed_columns = 0;
};

/// Does the work of advance_row() for one normalised channel. Each row must have all diagonals of
/// the one before, and end on the same one.
void advance_long_row(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                      Range range, Diagonals& diagonals, Index place, DeferredErrors& errors);

}  // namespace quadrat::mp::cpu
