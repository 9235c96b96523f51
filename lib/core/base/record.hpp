#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <variant>

#include "core/base/index.hpp"

namespace quadrat {

/// Named values in the order of their insertion. NaN stands for "undefined", and prints as null.
using Record = nlohmann::ordered_json;

/// One cell of a table, which costs far less than a Record.
using Scalar = std::variant<Index, double, std::string>;

/// JSON on one line. File names need not be UTF-8, so invalid bytes are replaced.
std::string to_json(const Record& record);

/// Adds each number of `more` to that of its name.
void add_numbers(Record& sums, const Record& more);

}  // namespace quadrat
