#include "core/base/record.hpp"

namespace quadrat {

std::string to_json(const Record& record) {
  return record.dump(-1, ' ', false, Record::error_handler_t::replace);
}

void add_numbers(Record& sums, const Record& more) {
  for (const auto& [key, value] : more.items()) {
    sums[key] = value.is_number_integer() ? Record(sums.value(key, Index{0}) + value.get<Index>())
                                          : Record(sums.value(key, 0.0) + value.get<double>());
  }
}

}  // namespace quadrat
