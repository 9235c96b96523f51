#pragma once

#include <string>
#include <string_view>

#include "io/table_options.hpp"

namespace quadrat {

/// Watches a text go by, for the rows of totals or means with which a spreadsheet may end.
class Totals {
 public:
  void see(std::string_view text);
  /// Once all has gone by, and `rows` rows were taken for values.
  void refuse_any(Separator separator, Index rows) const;

 private:
  std::string tail_;
};

}  // namespace quadrat
