#include "input/time_steps.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"

namespace quadrat {
namespace {

constexpr double kSecondsPerHour = 3600;

std::chrono::sys_days day_of(double time) {
  return std::chrono::sys_days(
      std::chrono::days(static_cast<Index>(std::floor(time / kSecondsPerDay))));
}

/// Clocks are changed in the small hours of a Sunday in spring or autumn.
bool is_time_to_change_clocks(double time) {
  using namespace std::chrono;
  const month in = year_month_day(day_of(time)).month();
  const bool is_season = in == March || in == April || (in >= September && in <= November);
  const double since_midnight = time - kSecondsPerDay * std::floor(time / kSecondsPerDay);
  return is_season && weekday(day_of(time)) == Sunday && since_midnight <= 4.5 * kSecondsPerHour;
}

void undo_daylight_saving(std::vector<double>& times, double step) {
  struct Change {
    std::size_t row;
    double time;
    double shift;
  };
  std::vector<Change> changes;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double due = times[i - 1] + step;
    const double late = times[i] - due;
    if (std::abs(std::abs(late) - kSecondsPerHour) < std::min(step, kSecondsPerHour) / 2 &&
        is_time_to_change_clocks(due))
      changes.push_back({i, due, -std::copysign(kSecondsPerHour, late)});
  }
  // A clock that goes forward goes back within this time, so a lone hour in a long record is a gap.
  constexpr double kMaxSeason = 250 * kSecondsPerDay;
  const auto [first, last] = std::ranges::minmax(times);
  const bool ever_goes_back = std::ranges::count(changes, kSecondsPerHour, &Change::shift) > 0;
  for (const Change& change : changes) {
    if (!ever_goes_back && std::max(change.time - first, last - change.time) > kMaxSeason) continue;
    for (double& time : std::span(times).subspan(change.row)) time += change.shift;
  }
}

/// If no row falls on a weekend, takes out the weekends, and holidays of up to two days.
void keep_business_days(std::vector<double>& times) {
  const auto is_weekend = [](double time) {
    return std::chrono::weekday(day_of(time)).iso_encoding() > 5;
  };
  if (std::ranges::any_of(times, is_weekend)) return;
  const auto number_of = [](double time) {
    const auto days = static_cast<double>(day_of(time).time_since_epoch().count() + 3);
    return days - 2 * std::floor(days / 7);  // 1970 began three days after a Monday
  };
  double before = number_of(times[0]);
  times[0] = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double number = number_of(times[i]);
    const double days = number - std::exchange(before, number);
    times[i] = times[i - 1] + kSecondsPerDay * (days > 1 && days <= 3 ? 1 : days);
  }
}

/// The median of jittery steps, or of months, is too rough to count the rows of a long gap by.
double mean_step_near(const std::vector<double>& times, double median) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double step = times[i] - times[i - 1];
    if (std::abs(step - median) >= median / 2) continue;
    sum += step;
    ++count;
  }
  return sum / count;
}

/// Returns by how many steps each row of the stretch is late, if the first is on time.
std::vector<double> delays_in(std::span<const double> times, double step) {
  std::vector<double> delays;
  for (const double time : times)
    delays.push_back((time - times[0]) / step - static_cast<double>(delays.size()));
  return delays;
}

/// Jitter can make a step nearly twice as long, but only after a gap do all the rows stay late.
bool stays_late(const std::vector<double>& times, double step, Index row) {
  constexpr Index kReach = 16;
  const auto continues = [&](Index i) {
    return times[i] > times[i - 1] && times[i] - times[i - 1] < 2 * step;
  };
  Range rows{row - 1, row + 1};
  while (rows.begin > std::max<Index>(row - kReach, 0) && continues(rows.begin)) --rows.begin;
  while (rows.end < std::min(row + kReach, std::ssize(times)) && continues(rows.end)) ++rows.end;
  const std::vector<double> delays =
      delays_in(std::span(times).subspan(rows.begin, rows.size()), step);
  const auto [earliest, latest] = std::ranges::minmax(std::span(delays).first(row - rows.begin));
  const auto [least, most] = std::ranges::minmax(std::span(delays).subspan(row - rows.begin));
  return least > latest && (least + most) - (earliest + latest) > 1;
}

/// Judges the rows between the jumps a few dozen at a time. They keep to the step if their pace is
/// right, and if a step that is very short is made up for.
bool keeps_to_step(const std::vector<double>& times, double step,
                   const std::vector<Timeline::Jump>& jumps) {
  constexpr Index kRows = 32;
  Index blocks = 0;
  Index wandering = 0;
  for (const Range run : Timeline{.jumps = jumps}.unbroken_starts({0, std::ssize(times)}, 1)) {
    for (Index first = run.begin; first + 2 < run.end; first += kRows, ++blocks) {
      const std::vector<double> delays =
          delays_in(std::span(times).subspan(first, std::min(kRows + 1, run.end - first)), step);
      if (std::abs(delays.back()) > kRows / 4.0) return false;
      const auto is_short = [](double before, double after) { return after - before < -0.5; };
      const auto [least, most] = std::ranges::minmax(delays);
      if (most - least > 1.5 && std::ranges::adjacent_find(delays, is_short) != delays.end())
        ++wandering;
    }
  }
  return wandering <= 1 || 5 * wandering <= blocks;
}

}  // namespace

std::vector<double> Times::universal() const {
  std::vector<double> times = values;
  if (!offsets.empty()) std::ranges::transform(times, offsets, times.begin(), std::minus());
  return times;
}

void Times::fill_blanks() {
  if (!offsets.empty()) offsets.resize(values.size(), offsets.back());
  std::vector<Index> known;
  if (!has_gap(values)) return;
  for (Index i = 0; i < std::ssize(values); ++i) {
    if (!is_missing(values[i])) known.push_back(i);
  }
  if (known.size() < 2) throw InputError("its time column is empty; give --time-column none");
  for (Index i = 0; i < std::ssize(values); ++i) {
    if (!is_missing(values[i])) continue;
    const auto next =
        std::clamp(std::ranges::lower_bound(known, i), known.begin() + 1, known.end() - 1);
    const Index before = *(next - 1);
    values[i] = values[before] + (values[*next] - values[before]) *
                                     static_cast<double>(i - before) /
                                     static_cast<double>(*next - before);
  }
}

double step_quantile(const std::vector<double>& times, double share) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) steps.push_back(times[i] - times[i - 1]);
  }
  if (steps.empty()) return 0;
  const auto place =
      steps.begin() + static_cast<Index>(share * static_cast<double>(steps.size() - 1));
  std::ranges::nth_element(steps, place);
  return *place;
}

Spacing spacing_of(const Times& given) {
  std::vector<double> times = given.universal();
  const Index steps = std::ssize(times) - 1;
  Index falls = 0;
  for (Index i = 1; i <= steps; ++i) falls += times[i] < times[i - 1] ? 1 : 0;
  if (2 * falls > steps) return {.fault = "its rows go backwards in time"};
  const double median = step_quantile(times, 0.5);
  if (median == 0) return {.fault = steps == 0 ? "" : "all its rows have the same time"};
  if (given.are_dates() && std::abs(median / kSecondsPerDay - 1) < 0.1) {
    times = given.values;
    keep_business_days(times);
  } else if (given.are_dates() && given.offsets.empty() && median < 3 * kSecondsPerHour) {
    undo_daylight_saving(times, median);
  }
  const double step = mean_step_near(times, step_quantile(times, 0.5));

  Spacing spacing;
  Index backwards = 0;
  for (Index row = 1; row <= steps; ++row) {
    const double length = std::min((times[row] - times[row - 1]) / step, 1e15);
    if (length <= 0) {
      spacing.jumps.push_back({row, 0});
      ++backwards;
    } else if (length >= 2 || (length >= 1.5 && stays_late(times, step, row))) {
      spacing.jumps.push_back({row, std::llround(length) - 1});
    }
  }
  constexpr Index kFew = 3;
  if (backwards > std::max(kFew, steps / 50)) {
    spacing.fault = fmt::format("{} of its rows are no later than the row before", backwards);
  } else if (std::ssize(spacing.jumps) > std::max(kFew, steps / 5) ||
             !keeps_to_step(times, step, spacing.jumps)) {
    spacing.fault = "its rows are not evenly spaced in time";
  }
  return spacing;
}

Timeline timeline_of(const Times& times) {
  Spacing spacing = spacing_of(times);
  if (!spacing.fault.empty()) {
    const std::vector<double> sorted = [&] {
      std::vector<double> all = times.universal();
      std::ranges::sort(all);
      return all;
    }();
    throw InputError(
        "{}; give --resample STEP (the median step is {:.6g}{}){}, or --time-column none to take "
        "the rows as they come",
        spacing.fault, step_quantile(sorted, 0.5), times.unit == TimeUnit::number ? "" : "s",
        std::ranges::is_sorted(times.values) ? "" : " or --sort-by-time");
  }
  const auto is_midnight = [](double time) { return std::fmod(time, kSecondsPerDay) == 0; };
  const bool are_days = times.are_dates() && std::ranges::all_of(times.values, is_midnight);
  return {are_days ? TimeUnit::date : times.unit, knots_through(times.values),
          std::move(spacing.jumps)};
}

}  // namespace quadrat
