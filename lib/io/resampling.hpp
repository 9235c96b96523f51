#pragma once

#include "io/table.hpp"
#include "io/time_steps.hpp"

namespace quadrat {

/// Gives the table the timeline that its times and the options call for. That may sort its rows or
/// resample them. Without times it keeps the timeline that it has, if any.
TableSource with_time(TableSource table, Times times, const TableOptions& options);

/// Returns the rows that a jump stands for. A step backwards has none of its own.
inline Index rows_of_jump(Timeline::Jump jump, Index rows_when_backwards) {
  return jump.absent > 0 ? jump.absent : rows_when_backwards;
}

/// Puts rows of missing values into each jump. Refuses to make a table many times as long.
Table with_absent_rows(Table table, Index rows_when_backwards);

}  // namespace quadrat
