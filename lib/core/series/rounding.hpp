#pragma once

#include <span>
#include <vector>

#include "core/series/table.hpp"

/// These tell how much of the difference between two samples may be no more than rounding.
namespace quadrat {

/// Holds the distinct values of an even sample of a series, in order.
class Levels {
 public:
  explicit Levels(const TableView& series);
  explicit Levels(std::span<const double> samples);

  [[nodiscard]] bool are_whole() const;
  /// Returns whether they have been through float32, and are not exact as whole numbers are.
  [[nodiscard]] bool are_float32() const;
  /// Returns the magnitude that this share of them does not exceed.
  [[nodiscard]] double magnitude(double share) const;
  /// Returns their range, without the outer 2% at either end.
  [[nodiscard]] double spread() const;
  /// Returns whether any two are either within `rounding` of each other or much further apart.
  [[nodiscard]] bool are_apart_but_for(double rounding) const;

 private:
  std::vector<double> values_;
  std::vector<double> magnitudes_;
};

/// A window is flat if no step from one of its samples to the next is greater than this.
/// docs/mp.md has the rule.
double flat_tolerance(const Levels& levels);

bool is_flat(std::span<const double> samples, double tolerance);

}  // namespace quadrat
