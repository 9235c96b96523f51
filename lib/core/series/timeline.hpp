#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/names.hpp"
#include "core/base/record.hpp"

namespace quadrat {

/// Dates count seconds from 1970 on the clock of the file, and clock times from its first midnight.
enum class TimeUnit : std::uint8_t { number, seconds, date, date_and_time, clock };
inline constexpr Names<TimeUnit, 5> kTimeUnits{{{"number", TimeUnit::number},
                                                {"seconds", TimeUnit::seconds},
                                                {"date", TimeUnit::date},
                                                {"date and time", TimeUnit::date_and_time},
                                                {"time of day", TimeUnit::clock}}};
inline constexpr double kSecondsPerDay = 86'400;

/// The time of each row of a series, and the places where it jumps.
struct Timeline {
  /// Time is linear between two knots, so an even series needs only its ends.
  struct Knot {
    double row;
    double time;

    bool operator==(const Knot&) const = default;
  };
  /// The row does not follow the one before it: `absent` rows are lacking between the two, or time
  /// steps backwards if that is 0.
  struct Jump {
    Index row;
    Index absent;

    bool operator==(const Jump&) const = default;
  };

  [[nodiscard]] bool empty() const { return knots.empty(); }
  [[nodiscard]] double at(double row) const;
  /// Returns a number, or a date as text.
  [[nodiscard]] Scalar label(double row) const;
  [[nodiscard]] std::string text(Index row) const;
  /// Rows then count from the start of the range.
  [[nodiscard]] Timeline slice(Range rows) const;
  [[nodiscard]] bool jumps_within(Range rows) const;
  /// Cuts the starts of windows of `length` rows into the runs whose windows span no jump.
  [[nodiscard]] std::vector<Range> unbroken_starts(Range starts, Index length) const;

  TimeUnit unit = TimeUnit::number;
  std::vector<Knot> knots;
  std::vector<Jump> jumps;

  bool operator==(const Timeline&) const = default;
};

/// Keeps as few knots as give all the times back but for rounding.
std::vector<Timeline::Knot> knots_through(const std::vector<double>& times);

/// An analysis takes one series or two, and its files pass their times on.
struct Timelines {
  [[nodiscard]] bool empty() const { return first.empty() && second.empty(); }

  Timeline first;
  Timeline second;

  bool operator==(const Timelines&) const = default;
};

}  // namespace quadrat
