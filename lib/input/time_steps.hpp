#pragma once

#include <string>
#include <vector>

#include "core/series/timeline.hpp"

/// These tell whether the rows of a file follow each other evenly in time. docs/input.md has the
/// rules.
namespace quadrat {

/// A time for each row, as a file gives them.
struct Times {
  /// Returns the times on one clock, whatever their zones.
  [[nodiscard]] std::vector<double> universal() const;
  /// A row without a time lies evenly between its neighbours, or goes on at their pace.
  void fill_blanks();
  [[nodiscard]] bool are_dates() const { return unit == TimeUnit::date_and_time; }

  std::vector<double> values;
  /// The seconds by which each is ahead of UTC, if the file says so.
  std::vector<double> offsets;
  TimeUnit unit = TimeUnit::number;
};

struct Spacing {
  std::vector<Timeline::Jump> jumps;
  /// Says what is wrong with times that are not even between their jumps.
  std::string fault;
};

Spacing spacing_of(const Times& given);

/// Refuses times that are irregular or run backwards.
Timeline timeline_of(const Times& times);

/// Returns the value below which this share of the positive steps lies, or 0 if there are none.
double step_quantile(const std::vector<double>& times, double share);

}  // namespace quadrat
