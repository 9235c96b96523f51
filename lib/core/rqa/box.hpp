#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/rqa/comparison.hpp"

namespace quadrat::rqa {

/// This is the bounding box of some columns' vectors, which leaves out missing values.
///
/// A row's distance from it has the operations of Comparison, on differences that are no larger
/// than those from any of the columns. Rounding keeps the order of numbers, so that distance is no
/// larger either, and a row that it puts beyond the reach recurs with none of them. This needs no
/// margin.
struct Box {
  Box(const AnyComparison& comparison, std::span<const std::int32_t> columns);

  void add(const Box& other);
  [[nodiscard]] bool is_near(const AnyComparison& comparison, Index row) const;

  /// Each has a number for each component.
  std::vector<double> least;
  std::vector<double> most;
  /// This is the greatest threshold of the columns.
  double reach = 0;
};

}  // namespace quadrat::rqa
