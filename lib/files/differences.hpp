#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/document.hpp"

namespace quadrat {

/// Says how far two documents may be apart and still say the same.
struct ComparisonTolerance {
  /// This holds for a real number in a dataset; of one in the summary, times its size if that is
  /// above 1.
  double tolerance = 0;
  /// The names of parameters, summary values and datasets that are no part of the answer.
  std::span<const std::string_view> ignored;
};

struct Difference {
  /// Such as "summary/DET" or "distance[17]".
  std::string place;
  /// Each is null where a document lacks it.
  Record first;
  Record second;
  /// A dataset is reported once, at the first of its values that differ.
  Index values = 1;
};

/// NaN equals NaN.
bool is_within(double a, double b, double tolerance);

/// A summary's or a table's values.
bool is_same_value(const Record& a, const Record& b, double tolerance);

std::vector<Difference> differences(const Document& first, const Document& second,
                                    const ComparisonTolerance& tolerances);

std::string shown(const Record& value);

}  // namespace quadrat
