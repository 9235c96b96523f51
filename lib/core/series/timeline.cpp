#include "core/series/timeline.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>

#include "core/base/text.hpp"

namespace quadrat {
namespace {

std::string date_text(double time, TimeUnit unit) {
  constexpr double kMicroseconds = 1e6;
  const double microseconds = std::round(std::clamp(time, -1e12, 1e12) * kMicroseconds);
  const auto seconds = static_cast<std::time_t>(std::floor(microseconds / kMicroseconds));
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  if (unit == TimeUnit::date) return fmt::format("{:%Y-%m-%d}", parts);
  std::string text = unit == TimeUnit::clock ? fmt::format("{:%H:%M:%S}", parts)
                                             : fmt::format("{:%Y-%m-%d %H:%M:%S}", parts);
  const double fraction = microseconds - static_cast<double>(seconds) * kMicroseconds;
  if (fraction == 0) return text;
  text += fmt::format(".{:06.0f}", fraction);
  return text.substr(0, text.find_last_not_of('0') + 1);
}

/// Returns the first jump that comes after the row.
auto jump_after(const Timeline& time, Index row) {
  return std::ranges::upper_bound(time.jumps, row, {}, &Timeline::Jump::row);
}

}  // namespace

double Timeline::at(double row) const {
  const auto next = std::ranges::lower_bound(knots, row, {}, &Knot::row);
  if (next == knots.end()) return knots.back().time;
  if (next == knots.begin() || next->row == row) return next->time;
  const Knot before = *(next - 1);
  return before.time + (next->time - before.time) * (row - before.row) / (next->row - before.row);
}

Scalar Timeline::label(double row) const {
  const double time = at(row);
  if (unit != TimeUnit::number && unit != TimeUnit::seconds) return date_text(time, unit);
  // Interpolation would turn the file's 0.3 into 0.30000000000000004.
  const double size =
      std::max({std::abs(time), std::abs(knots.front().time), std::abs(knots.back().time)});
  if (!std::isnormal(size)) return time;
  const int decimals = std::max(0, 13 - static_cast<int>(std::floor(std::log10(size))));
  return parse_real(fmt::format("{:.{}f}", time, decimals)).value_or(time) + 0.0;
}

std::string Timeline::text(Index row) const {
  return std::visit([](const auto& value) { return fmt::to_string(value); },
                    label(static_cast<double>(row)));
}

Timeline Timeline::slice(Range rows) const {
  if (empty()) return {};
  const auto first = static_cast<double>(rows.begin);
  const auto last = static_cast<double>(rows.end - 1);
  Timeline part{unit, {{0, at(first)}}};
  for (const Knot& knot : knots) {
    if (first < knot.row && knot.row < last) part.knots.push_back({knot.row - first, knot.time});
  }
  if (last > first) part.knots.push_back({last - first, at(last)});
  for (const Jump& jump : jumps) {
    if (rows.begin < jump.row && jump.row < rows.end)
      part.jumps.push_back({jump.row - rows.begin, jump.absent});
  }
  return part;
}

bool Timeline::jumps_within(Range rows) const {
  const auto next = jump_after(*this, rows.begin);
  return next != jumps.end() && next->row < rows.end;
}

std::vector<Range> Timeline::unbroken_starts(Range starts, Index length) const {
  std::vector<Range> runs;
  for (auto jump = jump_after(*this, starts.begin); !starts.empty(); ++jump) {
    const Range run{starts.begin, jump == jumps.end()
                                      ? starts.end
                                      : std::min(starts.end, jump->row - length + 1)};
    if (!run.empty()) runs.push_back(run);
    if (jump == jumps.end()) break;
    starts.begin = jump->row;
  }
  return runs;
}

std::vector<Timeline::Knot> knots_through(const std::vector<double>& times) {
  constexpr double kAnySlope = std::numeric_limits<double>::infinity();
  std::vector<Timeline::Knot> knots{{0, times[0]}};
  // A line from the last knot with a slope between these passes all the rows since.
  double least = -kAnySlope;
  double most = kAnySlope;
  for (Index i = 1; i < std::ssize(times); ++i) {
    const auto row = static_cast<double>(i);
    const auto slope = [&] { return (times[i] - knots.back().time) / (row - knots.back().row); };
    if (slope() < least || slope() > most) {
      knots.push_back({row - 1, times[i - 1]});
      least = -kAnySlope;
      most = kAnySlope;
    }
    const double rounding = 0x1p-52 * std::max(std::abs(times[i]), std::abs(knots.back().time)) /
                            (row - knots.back().row);
    least = std::max(least, slope() - rounding);
    most = std::min(most, slope() + rounding);
  }
  if (times.size() > 1) knots.push_back({static_cast<double>(times.size() - 1), times.back()});
  return knots;
}

}  // namespace quadrat
