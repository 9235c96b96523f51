#pragma once

#include <span>
#include <vector>

#include "core/series/columns.hpp"
#include "input/text/row.hpp"

/// These tell which columns of a text table hold numbers, times, words or categories.
namespace quadrat {

bool begins_as_number(std::string_view text);

/// One number makes a column numeric, so that text in it is an error and not a reason to pass it
/// over.
std::vector<ColumnInfo> classify_columns(std::span<const Row> body);

/// With categories, text in a column is no slip, and numbers beside it are categories too.
std::vector<ColumnInfo> classify_categories(std::span<const Row> rows);

}  // namespace quadrat
