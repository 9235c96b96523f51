#pragma once

#include <functional>
#include <memory>

#include "core/series/table.hpp"
#include "files/byte_store.hpp"
#include "input/table_options.hpp"
#include "input/time_steps.hpp"

namespace quadrat {

/// A reader returns the cells of the time column beside the values, without judging them.
struct TimedTable {
  TableView table;
  Times times;
};

/// The store holds the values as float64, row by row.
TableView table_in_store(std::shared_ptr<const ByteStore> store, const std::string& name,
                         std::vector<std::string> names, Index first_row);

/// Gives a table like `outline` whose values are those of `make()`. That is called when they are
/// first read, so that a limit can refuse the table by its shape before any long pass.
TableView deferred(TableView outline, std::function<TableView()> make);

/// Gives the table the timeline that its times and the options call for. That may sort its rows or
/// resample them. Without times it keeps the timeline that it has, if any.
TableView with_time(TableView table, Times times, const TableOptions& options);

}  // namespace quadrat
