#pragma once

#include "audit/examination.hpp"
#include "rqa/files.hpp"
#include "rqa/reference.hpp"

/// The checks of stored lines that need no second run of the whole.
namespace quadrat::rqa {

/// The plain implementation, for a sample.
struct PlainMatrix {
  reference::Cells cells;
  double seconds_per_cell;
};

/// What holds for the lines of any matrix.
void check_invariants(const ShardLines& shard);
void check_invariants(const Lines& lines, Shape shape, const LineParameters& parameters);

/// Walks some columns and diagonals, and counts some pixels.
void check_sample(audit::Examination& file, const ShardLines& shard, const PlainMatrix& matrix);
void check_sample(audit::Examination& file, const Lines& lines, Shape shape,
                  const LineParameters& parameters, const PlainMatrix& matrix);

}  // namespace quadrat::rqa
