#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/table_options.hpp"
#include "input/time_steps.hpp"

namespace quadrat {

/// Turns the cells of a time column into times. It follows every format that fits all the cells so
/// far, since only the whole column tells whether 01/02/2024 is in January.
class TimeCells {
 public:
  /// Only a column that the user has named may hold plain numbers, or dates such as 20240131.
  TimeCells(const TableOptions& options, bool takes_numbers);

  /// The text may run from a cell with the date to the next one with the time of day.
  void add(std::string_view text);
  /// Refuses a column in which some cell fits no format.
  Times finish() &&;

  /// Each returns whether the text is one, in any known format.
  static bool is_time(std::string_view text);
  static bool is_time_of_day(std::string_view text);
  /// Reads a date whose year comes first.
  static std::optional<double> universal_time_of(std::string_view text);

 private:
  struct Reading {
    bool add(const std::string& text);
    const char* read_day(const std::string& text);

    /// This is the format for strptime(). It is empty for times of day alone, and null for plain
    /// numbers.
    const char* format;
    Times times;
    /// Most rows have the date of the row before.
    std::string last_date;
    double last_day = 0;
  };

  const TableOptions* options_;
  std::vector<Reading> readings_;
  std::string text_;
  std::string refusal_;
  Index rows_ = 0;
};

}  // namespace quadrat
