#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "base/index.hpp"

namespace quadrat {

/// Named values in the order of their insertion. NaN stands for "undefined", and prints as null.
using Record = nlohmann::ordered_json;

/// JSON on one line. File names need not be UTF-8, so invalid bytes are replaced.
inline std::string to_json(const Record& record) {
  return record.dump(-1, ' ', false, Record::error_handler_t::replace);
}

/// Adds each number of `more` to that of its name.
inline void add_numbers(Record& sums, const Record& more) {
  for (const auto& [key, value] : more.items()) {
    sums[key] = value.is_number_integer() ? Record(sums.value(key, Index{0}) + value.get<Index>())
                                          : Record(sums.value(key, 0.0) + value.get<double>());
  }
}

}  // namespace quadrat
