#pragma once

#include "input/time_steps.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

/// Gives the table the timeline that its times and the options call for. That may sort its rows or
/// resample them. Without times it keeps the timeline that it has, if any.
TableView with_time(TableView table, Times times, const TableOptions& options);

}  // namespace quadrat
