#pragma once

#include "audit/audited_file.hpp"
#include "core/rqa/reference.hpp"
#include "files/rqa.hpp"

/// The checks of stored lines that need no second run of the whole.
namespace quadrat::rqa {

/// The plain implementation, for a sample.
struct PlainMatrix {
  reference::Cells cells;
  double seconds_per_cell;
};

/// These check what holds for the lines of any matrix.
void check_invariants(const PartialLines& lines, Shard shard);
void check_invariants(const Lines& lines, Shape shape, const Parameters& parameters);

/// Walks some columns and diagonals, and counts some pixels.
void check_sample(audit::AuditedFile& file, const PartialResult& part, Shard shard,
                  const PlainMatrix& matrix);
void check_sample(audit::AuditedFile& file, const Lines& lines, Shape shape,
                  const Parameters& parameters, const PlainMatrix& matrix);

}  // namespace quadrat::rqa
